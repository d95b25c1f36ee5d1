import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { useState, type ReactNode } from "react";
import { create } from "zustand";
import { Button } from "./Button";
import styles from "./Overlay.module.css";

interface DialogProps {
  title: string;
  description?: ReactNode;
  /** For code, diffs and tables. */
  wide?: boolean;
  /** It holds work, so a click beside it does not close it. Any dialog is so once something is typed in it. */
  steady?: boolean;
  onClose: () => void;
  /** Called by Enter in a field, and by a footer Button of `type="submit"`. */
  onSubmit?: () => void;
  /** Stays in view between the body and the footer. */
  notice?: ReactNode;
  /** Buttons, the main one last. */
  footer?: ReactNode;
  children?: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, description, wide, steady, onClose, onSubmit, notice, footer, children }: DialogProps) {
  const [opener] = useState(document.activeElement);
  const [isTypedIn, setTypedIn] = useState(false);
  const Body = onSubmit ? "form" : "div";
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={styles.scrim} />
        <Radix.Content
          className={clsx(styles.dialog, wide && styles.wide)}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          onInput={() => setTypedIn(true)}
          onInteractOutside={(event) => (steady || isTypedIn) && event.preventDefault()}
          // A field with text that is not sent yet takes Escape for itself.
          onEscapeKeyDown={(event) => document.activeElement?.matches("[data-typing=true]") && event.preventDefault()}
          {...(!description && { "aria-describedby": undefined })}
        >
          <header>
            <Radix.Title>{title}</Radix.Title>
            {description && <Radix.Description className="muted">{description}</Radix.Description>}
          </header>
          <Body
            className={styles.dialogForm}
            {...(onSubmit && { noValidate: true })}
            onSubmit={(event) => {
              event.preventDefault();
              event.stopPropagation();
              onSubmit?.();
            }}
          >
            {children && <div className={styles.dialogBody}>{children}</div>}
            {notice}
            {footer && <footer>{footer}</footer>}
          </Body>
          <Button variant="ghost" icon={X} aria-label="Close" className={styles.close} onClick={onClose} />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface Question {
  title: string;
  message: ReactNode;
  details?: ReactNode;
  /** The verb on the button that says yes. */
  action: string;
  danger?: boolean;
}

const useQuestion = create<{ asked?: Question & { answer: (yes: boolean) => void } }>(() => ({}));

/** Asks before something that cannot be undone. */
export function confirm(question: Question): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (yes: boolean) => {
      useQuestion.setState({ asked: undefined });
      resolve(yes);
    };
    useQuestion.setState({ asked: { ...question, answer } });
  });
}

export function ConfirmationHost() {
  const { asked } = useQuestion();
  if (!asked) return null;
  return (
    <Dialog
      title={asked.title}
      description={asked.message}
      onClose={() => asked.answer(false)}
      footer={
        <>
          <Button onClick={() => asked.answer(false)}>Cancel</Button>
          <Button variant={asked.danger ? "danger" : "primary"} onClick={() => asked.answer(true)}>
            {asked.action}
          </Button>
        </>
      }
    >
      {asked.details}
    </Dialog>
  );
}

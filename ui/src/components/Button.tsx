import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import { Tooltip } from "radix-ui";
import type { ComponentProps } from "react";
import styles from "./Button.module.css";
import { Spinner } from "./Status";

export interface ButtonProps extends ComponentProps<"button"> {
  /** One `primary` per view; `ghost` in bars and rows; `link` inside text. */
  variant?: "default" | "primary" | "danger" | "ghost" | "link";
  small?: boolean;
  icon?: LucideIcon;
  /** Shows a spinner and takes no clicks. */
  busy?: boolean;
}

export function Button({ variant = "default", small, icon: Icon, busy, className, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      {...rest}
      className={clsx(styles.button, styles[variant], small && styles.small, className)}
      disabled={rest.disabled || busy}
    >
      {busy ? <Spinner /> : Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

/** An icon alone; `label` is its tooltip and its accessible name. */
export function IconButton({ label, className, ...rest }: ButtonProps & { label: string; icon: LucideIcon }) {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>
        <Button variant="ghost" aria-label={label} className={clsx(styles.square, className)} {...rest} />
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className={styles.tooltip} sideOffset={5} collisionPadding={8}>
          {label}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

import clsx from "clsx";
import { Command } from "cmdk";
import { Check, ChevronsUpDown } from "lucide-react";
import { Popover } from "radix-ui";
import { useState } from "react";
import fields from "./Fields.module.css";
import styles from "./Overlay.module.css";
import { bestMatches } from "./matching";

export interface PickerOption {
  value: string;
  label: string;
  detail?: string;
}

interface PickerProps {
  /** Its accessible name. */
  label: string;
  value: string | null | undefined;
  options: readonly PickerOption[];
  onChange: (value: string) => void;
  /** Given when the caller does the searching; `options` are then shown as they come. */
  onSearch?: (text: string) => void;
  /** The search can stop following the store. */
  onClose?: () => void;
  /** Offers "None" while there is a value. */
  onClear?: () => void;
  /** What to show for a value that may not be among the options. */
  valueLabel?: string;
  placeholder?: string;
  /** Why there is no option, unless it is that nothing matches. */
  empty?: string;
  disabled?: boolean;
  className?: string;
}

const MOST_SHOWN = 60;

/** A select with a search box, for lists of any length. */
export function Picker(props: PickerProps) {
  const { label, value, options, onChange, onSearch, onClear, placeholder = "Choose…" } = props;
  const [open, setOpen] = useState(false);
  const [text, setText] = useState("");
  const matching = onSearch ? options : bestMatches(options, text, (option) => [option.label, option.detail]);
  const shown = props.valueLabel ?? options.find((option) => option.value === value)?.label ?? value;

  function search(next: string) {
    setText(next);
    onSearch?.(next);
  }
  function toggle(next: boolean) {
    setOpen(next);
    if (next) search("");
    else props.onClose?.();
  }
  function choose(action: () => void) {
    toggle(false);
    action();
  }

  return (
    <Popover.Root open={open} onOpenChange={toggle} modal>
      <Popover.Trigger
        className={clsx(fields.control, styles.pickerTrigger, props.className)}
        role="combobox"
        aria-label={label}
        disabled={props.disabled}
      >
        <span className={clsx("truncate grow", !shown && "muted")}>{shown || placeholder}</span>
        <ChevronsUpDown className="muted" aria-hidden />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className={clsx(styles.popover, styles.picker)}
          align="start"
          sideOffset={4}
          collisionPadding={8}
        >
          <Command label={`Search ${label}`} shouldFilter={false} className={styles.command}>
            <Command.Input value={text} onValueChange={search} placeholder="Search…" />
            <Command.List>
              <Command.Empty>{props.empty ?? "Nothing matches."}</Command.Empty>
              {matching.slice(0, MOST_SHOWN).map((option) => (
                <Command.Item
                  key={option.value}
                  value={`option:${option.value}`}
                  className={styles.item}
                  onSelect={() => choose(() => onChange(option.value))}
                >
                  <span className="truncate">{option.label}</span>
                  <span className="truncate grow muted small">{option.detail}</span>
                  {option.value === value && <Check aria-hidden />}
                </Command.Item>
              ))}
              {onClear && value != null && !text && (
                <Command.Item value="none" className={styles.item} onSelect={() => choose(onClear)}>
                  <span className="muted">None</span>
                </Command.Item>
              )}
            </Command.List>
            {matching.length > MOST_SHOWN && (
              <p className={styles.more}>{matching.length - MOST_SHOWN} more: type to narrow the list.</p>
            )}
          </Command>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

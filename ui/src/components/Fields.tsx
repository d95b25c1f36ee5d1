import clsx from "clsx";
import { ChevronDown, Search } from "lucide-react";
import { ToggleGroup } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import styles from "./Fields.module.css";

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: ReactNode;
  required?: boolean;
  /** One control. */
  children: ReactNode;
}

export function Field({ label, hint, error, required, children }: FieldProps) {
  return (
    <div className={clsx(styles.field, error && styles.invalid)}>
      <label>
        <span className={clsx(styles.label, required && styles.required)}>{label}</span>
        {children}
      </label>
      {error && (
        <span className={styles.error} role="alert">
          {error}
        </span>
      )}
      {hint && <span className="muted small">{hint}</span>}
    </div>
  );
}

/** A native control's props, with `onChange` given the value instead of the event. */
type Controlled<Tag extends "input" | "textarea" | "select", Value> = Omit<
  ComponentProps<Tag>,
  "value" | "onChange"
> & { value: Value; onChange: (value: Value) => void };

export function TextInput({ onChange, className, ...rest }: Controlled<"input", string>) {
  const classes = clsx(styles.control, className);
  return <input className={classes} spellCheck={false} onChange={(event) => onChange(event.target.value)} {...rest} />;
}

export function TextArea({ onChange, className, ...rest }: Controlled<"textarea", string>) {
  const classes = clsx(styles.control, className);
  return <textarea className={classes} rows={3} onChange={(event) => onChange(event.target.value)} {...rest} />;
}

/** `label` is its placeholder and its accessible name. */
export function SearchInput({ label, ...rest }: Controlled<"input", string> & { label: string }) {
  return (
    <span className={styles.search}>
      <Search aria-hidden />
      <TextInput role="searchbox" aria-label={label} placeholder={label} {...rest} />
    </span>
  );
}

export function Checkbox({ label, value, onChange, ...rest }: Controlled<"input", boolean> & { label?: ReactNode }) {
  return (
    <label className={styles.checkbox}>
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.target.checked)} {...rest} />
      {label}
    </label>
  );
}

export interface Choice<Value extends string = string> {
  value: Value;
  label: string;
}

/** For a short list; a Picker searches a long one. Outside a Field, give it an `aria-label`. */
export function Select<Value extends string>({
  options,
  onChange,
  className,
  ...rest
}: Controlled<"select", Value> & { options: readonly Choice<Value>[] }) {
  return (
    <span className={clsx(styles.select, className)}>
      <select className={styles.control} onChange={(event) => onChange(event.target.value as Value)} {...rest}>
        {options.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown aria-hidden />
    </span>
  );
}

interface SegmentedProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly Choice<Value>[];
  onChange: (value: Value) => void;
}

/** Two to five exclusive choices, all in view. */
export function Segmented<Value extends string>({ label, value, options, onChange }: SegmentedProps<Value>) {
  return (
    <ToggleGroup.Root
      type="single"
      className={styles.segmented}
      aria-label={label}
      value={value}
      onValueChange={(chosen) => chosen && onChange(chosen as Value)}
    >
      {options.map((option) => (
        <ToggleGroup.Item key={option.value} value={option.value}>
          {option.label}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}

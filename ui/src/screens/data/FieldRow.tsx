import clsx from "clsx";
import type { FieldShape } from "@/api";
import { Control, shownValue, type Value } from "@/records";
import styles from "./Data.module.css";

interface FieldRowProps {
  field: FieldShape;
  value: Value;
  edited: boolean;
  problem: string | undefined;
  /** None where the field cannot be changed. */
  onChange: ((value: Value) => void) | undefined;
}

export function FieldRow({ field, value, edited, problem, onChange }: FieldRowProps) {
  return (
    <div className={clsx(styles.field, edited && styles.edited, problem && styles.invalid)}>
      <span className={clsx(styles.label, field.required && styles.required)} title={field.name}>
        {field.label}
      </span>
      {onChange ? (
        <Control field={field} value={value} onChange={onChange} />
      ) : (
        <span className={styles.fixed}>{shownValue(field, value) || "—"}</span>
      )}
      {problem && <span className={styles.problem}>{problem}.</span>}
    </div>
  );
}

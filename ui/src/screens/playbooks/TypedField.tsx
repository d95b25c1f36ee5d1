import type { JsonValue, PlaybookField } from "@/api";
import { Checkbox, Field, Select, TextInput } from "@/components";

export type Answers = Record<string, JsonValue>;

interface TypedFieldProps {
  field: PlaybookField;
  answers: Answers;
  error?: string;
  onChange: (answers: Answers) => void;
}

const INPUT_MODES = { phone: "tel", email: "email", quantity: "decimal", decimal: "decimal" } as const;

export function text(value: JsonValue | undefined): string {
  if (value === undefined || value === null) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** What is typed goes as text: the engine reads it by the field's type, and says what is wrong. */
export function TypedField({ field, answers, error, onChange }: TypedFieldProps) {
  const { name, label, type, required, options } = field;
  const change = (value: JsonValue) => onChange({ ...answers, [name]: value });
  if (type === "boolean") {
    return <Checkbox label={label} value={answers[name] === true} aria-invalid={!!error} onChange={change} />;
  }
  const value = text(answers[name]);
  return (
    <Field label={label} required={required} error={error?.replace(`\`${name}\``, "This")}>
      {options.length > 0 ? (
        <Select value={value} options={["", ...options].map((one) => ({ value: one, label: one }))} onChange={change} />
      ) : (
        <TextInput
          value={value}
          inputMode={type in INPUT_MODES ? INPUT_MODES[type as keyof typeof INPUT_MODES] : undefined}
          placeholder={type === "date" ? "YYYY-MM-DD" : undefined}
          onChange={change}
        />
      )}
    </Field>
  );
}

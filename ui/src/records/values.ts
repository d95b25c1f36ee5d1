import type { FieldShape, ModelShape, Result } from "@/api";

export type Values = Result<"records/open">;
export type Value = Values[string];

/** What it takes to show or edit a value. */
export type ValueType = Pick<FieldShape, "label" | "kind" | "target" | "choices" | "large">;

export function isRecord(value: Value): value is Values {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function recordsIn(value: Value = null): Values[] {
  return (Array.isArray(value) ? value : [value]).filter(isRecord);
}

export function isEmpty(value: Value): boolean {
  return value == null || value === "" || (Array.isArray(value) && value.length === 0);
}

export function isNumeric(field: ValueType): boolean {
  return ["integer", "long", "decimal"].includes(field.kind) && field.choices.length === 0;
}

/** A custom field, `attrs.color`, lives in the JSON text of another. */
export function valueOf(record: Values, field: FieldShape): Value {
  const [holder = "", key] = field.name.split(".");
  const value = record[holder] ?? null;
  if (key === undefined) return value;
  try {
    return (JSON.parse(String(value ?? "{}")) as Values)[key] ?? null;
  } catch {
    return null;
  }
}

/** A reference holds its id, then its display field and its code. */
export function referenceName(reference: Values): string {
  const name = Object.values(reference).find((value) => typeof value === "string" && value);
  return typeof name === "string" ? name : `#${String(reference.id)}`;
}

/** A record as another refers to it. */
export function referenceTo(shape: ModelShape, record: Values): Values {
  return { id: record.id ?? null, name: recordName(shape, record) ?? null };
}

export function recordName(shape: ModelShape, record: Values): string | undefined {
  const name = record[shape.name_field ?? "code"] ?? record.name ?? record.code;
  return typeof name === "string" && name ? name : undefined;
}

export function shownValue(field: ValueType, value: Value): string {
  if (isEmpty(value)) return "";
  if (typeof value === "object") return recordsIn(value).map(referenceName).join(", ");
  if (typeof value === "boolean") return value ? "Yes" : "No";
  const text = String(value);
  if (field.kind === "datetime") return text.replace("T", " ").replace(/\.\d+/, "");
  // A scale of ten would fill a column with zeros.
  if (field.kind === "decimal") return text.replace(/(\.\d\d\d*?)0+$/, "$1");
  return field.choices.find((choice) => choice.value === text)?.label ?? text;
}

/** How to type a value of each kind. */
export const EXAMPLES: Partial<Record<FieldShape["kind"], string>> = {
  date: "YYYY-MM-DD",
  time: "HH:MM",
  datetime: "YYYY-MM-DD HH:MM",
};

import type { ListedProcedure, ProcedureInput } from "@/api";
import { isRecord, recordsIn, type Value, type Values } from "@/records";

function typedValue({ type }: ProcedureInput, value: NonNullable<Value>): Value {
  if (isRecord(value)) return value.id ?? null;
  if (type === "string" || typeof value !== "string") return value;
  const text = value.trim();
  if (type === "boolean") return text === "true";
  if ((type === "integer" || type === "reference") && /^-?\d{1,15}$/.test(text)) return Number(text);
  return type === "datetime" ? text.replace(" ", "T") : text;
}

/** A line that was chosen on another record, or that has been removed since, is no longer chosen. */
export function withoutOtherLines(
  { line_inputs: collections }: ListedProcedure,
  record: Values | undefined,
  typed: Values,
): Values {
  const holds = ([input, value]: [string, Value]) => {
    const collection = collections[input];
    return !collection || recordsIn(record?.[collection]).some(({ id }) => String(id) === value);
  };
  return Object.fromEntries(Object.entries(typed).filter(holds));
}

/** What was typed, as a model would send it. Text that is not of its type goes as it is, for the run to refuse. */
export function typedInputs(declared: ProcedureInput[], typed: Values): Values {
  const inputs: Values = {};
  for (const input of declared) {
    const value = typed[input.name];
    if (value != null) inputs[input.name] = typedValue(input, value);
  }
  return inputs;
}

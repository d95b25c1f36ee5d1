import type { FieldKind, JsonValue, LaidField } from "@/api";
import { isRecord } from "@/records/values";

type Rule = [shape: RegExp, expected: string];

const WHOLE: Rule = [/^[-+]?\d+$/, "a whole number, such as 12"];

/** The server checks a stored field again, but takes a form's own `$field` as it comes. */
const RULES: Partial<Record<FieldKind, Rule>> = {
  integer: WHOLE,
  long: WHOLE,
  decimal: [/^[-+]?(\d+(\.\d+)?|\.\d+)$/, "a number with a point and no separators, such as 1200.50"],
  date: [/^\d{4}-\d\d-\d\d$/, "a date such as 2026-03-31"],
  time: [/^\d\d:\d\d(:\d\d)?$/, "a time such as 14:30"],
  datetime: [/^\d{4}-\d\d-\d\d[ T]\d\d:\d\d\S*$/, "a date and time such as 2026-03-31 14:30"],
};

/** What to send for what a control holds. Nothing is guessed: `3,50` could be 3.50 or 350, so it is refused. */
export function valueToSend(kind: LaidField["kind"], held: JsonValue): { value: JsonValue } | { problem: string } {
  const bare = (reference: JsonValue) => (isRecord(reference) ? { id: reference.id ?? null } : reference);
  if (Array.isArray(held)) return { value: held.map(bare) };
  if (typeof held !== "string") return { value: bare(held) };
  const [text, rule] = [held.trim(), RULES[kind]];
  if (text === "") return { value: null };
  if (!rule) return { value: held };
  if (!rule[0].test(text)) return { problem: `Type ${rule[1]}.` };
  if (rule === WHOLE && Number.isSafeInteger(Number(text))) return { value: Number(text) };
  return { value: kind === "datetime" ? text.replace(" ", "T") : text };
}

import type { FormPart, JsonValue, LaidField, LiveScreen } from "@/api";
import { isEmpty, recordsIn, shownValue } from "@/records/values";

/** As a trace and a result name a field: `total`, `lines[#12].price`. */
export function pathOf(node: string, key: string): string {
  return node ? `${node}.${key}` : key;
}

/** The line or the record that holds a line. */
export function ownerOf(node: string): string {
  return node.replace(/\.?[^.\]]+\[[^[]*$/, "");
}

function leaves(parts: FormPart[]): FormPart[] {
  return parts.flatMap((part) => ("parts" in part ? leaves(part.parts) : [part]));
}

/** The line that is being edited in its row, on the sheet in front. */
export function openRow({ sheets }: LiveScreen) {
  const rows = leaves(sheets.at(-1)?.parts ?? []).flatMap((part) => (part.part === "lines" ? part.rows : []));
  return rows.find((row) => row.is_open);
}

/** The fields that can be reached now, by their paths. */
export function fieldsInFront(screen: LiveScreen): Map<string, LaidField> {
  const [sheet, row] = [screen.sheets.at(-1), openRow(screen)];
  const on = (node: string, fields: (LaidField | null)[]) =>
    fields.flatMap((field) => (field ? [[pathOf(node, field.key), field] as const] : []));
  const own = leaves(sheet?.parts ?? []).map((part) => (part.part === "field" ? part.field : null));
  return new Map([...on(sheet?.node ?? "", own), ...on(row?.node ?? "", row?.fields ?? [])]);
}

export function isFigure({ kind, options }: LaidField): boolean {
  return ["integer", "long", "decimal"].includes(kind) && options.length === 0;
}

export function textOf(field: LaidField, value: JsonValue): string {
  if (isEmpty(value)) return field.kind === "boolean" ? "No" : "";
  if (typeof value === "object") {
    return recordsIn(value)
      .map((reference) => String(reference.label ?? ""))
      .join(", ");
  }
  const option = field.options.find((each) => String(each.value) === String(value));
  return option?.label ?? shownValue({ ...field, choices: [] }, value);
}

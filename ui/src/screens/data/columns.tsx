import { Check } from "lucide-react";
import type { FieldShape, ModelShape } from "@/api";
import type { Column } from "@/components";
import { isNumeric, shownValue, valueOf, type Values } from "@/records";

const NARROW: Partial<Record<FieldShape["kind"], number>> = { boolean: 76, date: 96, integer: 80, decimal: 96 };

export function fieldColumn(field: FieldShape): Column<Values> {
  return {
    id: field.name,
    header: field.label,
    numeric: isNumeric(field),
    truncate: true,
    width: field.choices.length > 0 ? undefined : NARROW[field.kind],
    cell: (record) => {
      const value = valueOf(record, field);
      if (typeof value === "boolean") return value && <Check aria-label="Yes" />;
      const text = shownValue(field, value);
      return <span title={text}>{text}</span>;
    },
  };
}

export function listedFields(shape: ModelShape): FieldShape[] {
  return shape.columns.flatMap((name) => shape.fields.find((field) => field.name === name) ?? []);
}

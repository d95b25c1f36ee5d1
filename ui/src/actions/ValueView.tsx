import { Facts, Stack, Table } from "@/components";
import { labelOf, type Values } from "./SchemaForm";

function isMap(value: unknown): value is Values {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A value on one line. A record stands as its name, or else its id. */
export function inBrief(value: unknown): string {
  if (value == null) return "";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (Array.isArray(value)) return value.map(inBrief).join(", ");
  if (!isMap(value)) return String(value);
  if (!("id" in value))
    return Object.entries(value)
      .map(([key, part]) => `${key}: ${inBrief(part)}`)
      .join(", ");
  return Object.values(value).find((part) => typeof part === "string") ?? `#${inBrief(value.id)}`;
}

/** Any result: a list of maps as a table, and a map as labelled values. */
export function ValueView({ value, label }: { value: unknown; label: string }) {
  if (value == null || (Array.isArray(value) && value.length === 0)) return <span className="muted">Nothing</span>;
  if (Array.isArray(value) && value.every(isMap)) {
    const keys = [...new Set(value.flatMap((row) => Object.keys(row)))];
    const columns = keys.map((id) => ({
      id,
      header: labelOf(id),
      truncate: true,
      cell: (row: Values) => inBrief(row[id]),
    }));
    return <Table label={label} columns={columns} rows={value} />;
  }
  if (Array.isArray(value)) {
    return (
      <Stack gap={1}>
        {value.map((item, index) => (
          <span key={index}>{inBrief(item)}</span>
        ))}
      </Stack>
    );
  }
  if (!isMap(value)) return inBrief(value);
  return (
    <Facts items={Object.entries(value).map(([key, part]) => [labelOf(key), <ValueView value={part} label={key} />])} />
  );
}

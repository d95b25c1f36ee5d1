import { isRecord, recordsIn, type Value, type Values } from "@/screens/data/values";

/** The store keeps custom fields as JSON text, and a run as a map. */
function unfolded(holder: Value): Values {
  if (isRecord(holder)) return holder;
  try {
    const parsed = JSON.parse(String(holder ?? "{}")) as Value;
    return isRecord(parsed) ? parsed : {};
  } catch {
    return {};
  }
}

/** `key` is a field's name, or `attrs.color` for a custom field. A draft keeps an edit under that whole key. */
export function valueAt(record: Values, key: string): Value {
  const [name = "", inner] = key.split(".");
  return (inner === undefined || key in record ? record[key] : unfolded(record[name] ?? null)[inner]) ?? null;
}

function isSame(one: Value, other: Value): boolean {
  return JSON.stringify(one ?? null) === JSON.stringify(other ?? null);
}

/** What differs from `base`, as a run takes it: a changed collection lists all its lines, each with its own edits. */
export function editsOf(base: Values, draft: Values): Values {
  const edits: Values = {};
  for (const [key, value] of Object.entries(draft)) {
    const before = valueAt(base, key);
    if (isSame(before, value)) continue;
    if (!Array.isArray(value)) {
      edits[key] = isRecord(value) ? { id: value.id ?? null } : value;
      continue;
    }
    const earlier = new Map(recordsIn(before).map((line) => [line.id, line]));
    edits[key] = recordsIn(value).map((line) => {
      const stored = earlier.get(line.id);
      if (line.id == null) return editsOf({}, line);
      return stored ? { id: line.id, ...editsOf(stored, line) } : { id: line.id };
    });
  }
  return edits;
}

import type { RunResult } from "@/api";
import type { Values } from "@/records";
import { savedLine } from "../trace/rows";

/** Paths such as `total` or `lines[#12].price`, and how to mark them on the form. */
export interface Marks {
  edited?: readonly string[];
  changed?: readonly string[];
  errors?: Partial<Record<string, string>>;
}

/** What a run saved, and the fields that it objected to. */
export function marksOf({ saved, changes, trace, field_errors: errors }: RunResult): Marks {
  const isSaved = (path: string, stored: Values) => saved && (path.split(/[.[]/)[0] ?? "") in stored;
  const paths = trace.rows.flatMap((row) => row.changes ?? []).map((change) => savedLine(change) ?? change.path);
  return { changed: paths.filter((path) => isSaved(path, changes)), errors };
}

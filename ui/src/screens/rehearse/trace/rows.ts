import type { Trace, TraceChange } from "@/api";

/** The changes of a row and of everything under it. A row always comes after its parent. */
export function changesWithin(trace: Trace, row: number): TraceChange[] {
  const within = new Set([row]);
  return trace.rows.flatMap(({ parent, changes }, index) => {
    if (parent !== undefined && within.has(parent)) within.add(index);
    return within.has(index) ? (changes ?? []) : [];
  });
}

/** A new line has a temporary id until a save renames it. For that change, the path that the line then has. */
export function savedLine({ path, after }: TraceChange): string | undefined {
  const temporary = /\[-\d+\]\.id$/;
  return temporary.test(path) ? path.replace(temporary, `[#${String(after)}]`) : undefined;
}

/** The last row that changed a field, or something within it. */
export function rowThatChanged(trace: Trace, path: string): number | undefined {
  const changedBy = (matches: (changed: string) => boolean) =>
    trace.rows.findLastIndex((row) =>
      row.changes?.some((change) => !change.path.endsWith(".id") && matches(change.path)),
    );
  const isInside = (changed: string) => changed === path || [".", "["].some((next) => changed.startsWith(path + next));
  const renamed = trace.rows.flatMap((row) => row.changes ?? []).find((change) => savedLine(change) === path);
  const row = renamed ? changedBy((changed) => `${changed}.id` === renamed.path) : changedBy(isInside);
  return row < 0 ? undefined : row;
}

/** The row at which the run stopped or waits, if it did. */
export function lastWord(trace: Trace): number | undefined {
  const row = trace.rows.findIndex(({ notes }) => notes?.some((note) => note.kind === "stop"));
  return row < 0 ? undefined : row;
}

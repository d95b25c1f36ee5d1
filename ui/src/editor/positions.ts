import type { Text } from "@codemirror/state";
import type { Location } from "@/api";

/** The workbench counts columns in characters, and the editor in UTF-16 units. */
export function offsetAt(doc: Text, line: number, column: number): number {
  if (line > doc.lines) return doc.length;
  const { from, text } = doc.line(Math.max(1, line));
  return from + [...text].slice(0, Math.max(0, column - 1)).join("").length;
}

export function positionAt(doc: Text, offset: number): { line: number; column: number } {
  const line = doc.lineAt(offset);
  return { line: line.number, column: [...line.text.slice(0, offset - line.from)].length + 1 };
}

export function rangeOf(doc: Text, place: Omit<Location, "file">): { from: number; to: number } {
  const from = offsetAt(doc, place.line, place.column);
  return { from, to: Math.max(from, offsetAt(doc, place.end_line, place.end_column)) };
}

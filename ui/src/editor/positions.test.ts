import { Text } from "@codemirror/state";
import { expect, test } from "vitest";
import { offsetAt, positionAt, rangeOf } from "./positions";

const doc = Text.of(["first", "🌱 é: word"]);

test("a range after an emoji covers its word", () => {
  const { from, to } = rangeOf(doc, { line: 2, column: 6, end_line: 2, end_column: 10 });
  expect(doc.sliceString(from, to)).toBe("word");
  expect(positionAt(doc, from)).toEqual({ line: 2, column: 6 });
});

test("a position past the text is held to it", () => {
  expect(offsetAt(doc, 1, 99)).toBe(5);
  expect(offsetAt(doc, 9, 1)).toBe(doc.length);
});

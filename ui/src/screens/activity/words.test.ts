import { expect, test } from "vitest";
import { leaves } from "./words";

test("parameters are listed by path, with the empty ones", () => {
  expect(leaves({ id: 1, values: { note: "", taxes: [1, 2], lines: [{ product: null }] } })).toEqual([
    ["id", "1"],
    ["values.note", '""'],
    ["values.taxes", "[1,2]"],
    ["values.lines.0.product", "null"],
  ]);
  expect(leaves({})).toEqual([]);
});

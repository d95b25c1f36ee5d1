import { expect, test } from "vitest";
import { filterPieces } from "./filtering";

const pieces = [
  { kind: "button", name: "shipBtn", children: [{ kind: "keyword", name: "save" }] },
  {
    kind: "button",
    name: "confirmBtn",
    children: [
      { kind: "keyword", name: "save" },
      { kind: "alert", name: "Over the credit limit" },
    ],
  },
];

const outline = (found) => found.flatMap(({ id, piece, children }) => [`${id} ${piece.name}`, ...outline(children)]);

test("a match keeps the way down to it, under the ids of the whole tree", () => {
  expect(outline(filterPieces(pieces, "LIMIT credit"))).toEqual(["/1 confirmBtn", "/1/1 Over the credit limit"]);
});

test("a match keeps all that it holds", () => {
  expect(outline(filterPieces(pieces, "ship"))).toEqual(["/0 shipBtn", "/0/0 save"]);
});

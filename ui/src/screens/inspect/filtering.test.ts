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

const outline = (found) => found.flatMap(({ id, children }) => [id, ...outline(children)]);

test("a match keeps the way down to it, under the ids of the whole tree", () => {
  expect(outline(filterPieces(pieces, "LIMIT credit"))).toEqual(["/confirmBtn", "/confirmBtn/Over the credit limit"]);
});

test("a match keeps all that it holds", () => {
  expect(outline(filterPieces(pieces, "ship"))).toEqual(["/shipBtn", "/shipBtn/save"]);
});

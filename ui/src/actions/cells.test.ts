import { expect, test } from "vitest";
import { cellValues } from "./cells";

const schema = {
  properties: { code: { type: "string" }, price: { type: "number" }, kept: { type: ["boolean", "null"] } },
};

test("a cell takes the type that the action declares", () => {
  expect(cellValues({ code: "007", price: " 9.50", kept: "No" }, schema)).toEqual({
    code: "007",
    price: 9.5,
    kept: false,
  });
});

test("an empty cell is left out, and one that cannot be parsed stays as it was typed", () => {
  expect(cellValues({ code: "", price: "9,50" }, schema)).toEqual({ price: "9,50" });
});

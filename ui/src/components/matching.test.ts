import { expect, test } from "vitest";
import { bestMatches } from "./matching";

const search = (names, query) => bestMatches(names, query, (name) => [name]);

test("an exact name comes before longer ones", () => {
  expect(search(["SaleOrder", "OrderLine", "Tax", "Order"], "order")).toEqual(["Order", "OrderLine", "SaleOrder"]);
});

test("words match in any order, without their accents", () => {
  expect(search(["Café crème", "Café noir"], " creme CAFE ")).toEqual(["Café crème"]);
});

import { expect, test } from "vitest";
import { valueToSend } from "./typed";

test("a decimal is sent as it was typed, and a comma is refused", () => {
  expect(valueToSend("decimal", " 12345678901234567.10 ")).toEqual({ value: "12345678901234567.10" });
  for (const text of ["3,50", "1,200.50", "1 200", "1e3"])
    expect(valueToSend("decimal", text)).toHaveProperty("problem");
});

test("a whole number keeps every digit", () => {
  expect(valueToSend("integer", "12")).toEqual({ value: 12 });
  expect(valueToSend("long", "9007199254740993")).toEqual({ value: "9007199254740993" });
  expect(valueToSend("integer", "1.5")).toHaveProperty("problem");
});

test("blank text empties a field, and a reference is its id", () => {
  expect(valueToSend("date", " ")).toEqual({ value: null });
  expect(valueToSend("many-to-many", [{ id: 2, label: "Reduced" }])).toEqual({ value: [{ id: 2 }] });
});

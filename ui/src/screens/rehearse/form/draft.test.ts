import { expect, test } from "vitest";
import { editsOf, valueAt } from "./draft";

const stored = {
  notes: null,
  customer: { id: 1, name: "Ines" },
  attrs: '{"window":"early"}',
  lines: [
    { id: 11, quantity: 2, taxes: [{ id: 1 }] },
    { id: 12, quantity: 1 },
  ],
};

test("a custom field is read from text, from a map, or from its edit", () => {
  expect(valueAt(stored, "attrs.window")).toBe("early");
  expect(valueAt({ attrs: { window: "late" } }, "attrs.window")).toBe("late");
  expect(valueAt({ ...stored, "attrs.window": null }, "attrs.window")).toBeNull();
});

test("a value typed back to what it was is no edit", () => {
  expect(editsOf(stored, { ...stored, notes: null, "attrs.window": "early" })).toEqual({});
});

test("a changed collection lists every line, with only its own edits", () => {
  const lines = [
    { id: 11, quantity: "5", taxes: [{ id: 1 }, { id: 2, name: "Reduced" }] },
    { quantity: "1", note: null },
  ];
  expect(editsOf(stored, { ...stored, customer: { id: 2, name: "Omar" }, lines })).toEqual({
    customer: { id: 2 },
    lines: [{ id: 11, quantity: "5", taxes: [{ id: 1 }, { id: 2 }] }, { quantity: "1" }],
  });
});

import { expect, test } from "vitest";
import type { Trace, TraceRow } from "@/api";
import { changesWithin, rowThatChanged } from "./rows";

function row(parent: number | undefined, ...paths: string[]): TraceRow {
  return {
    parent,
    kind: "action",
    label: "",
    changes: paths.map((path) => ({ path, before: null, after: 55, by: "xml" })),
  };
}

const trace: Trace = {
  record: {},
  rows: [
    row(undefined),
    row(0, "total", "lines[-1]"),
    row(undefined, "totalTax"),
    row(1, "lines[#4].price"),
    row(2, "lines[-1].id"),
  ],
};

test("a row's changes include those of rows that resumed under it later", () => {
  expect(changesWithin(trace, 0).map((change) => change.path)).toEqual(["total", "lines[-1]", "lines[#4].price"]);
});

test("a field is traced to the last row that changed it, and a saved line to the row that added it", () => {
  const rows = ["total", "lines", "lines[#55]", "notes"].map((path) => rowThatChanged(trace, path));
  expect(rows).toEqual([1, 3, 1, undefined]);
});

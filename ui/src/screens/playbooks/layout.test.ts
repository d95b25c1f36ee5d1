import { expect, test } from "vitest";
import { layOut } from "./layout";

test("a task stands after those that it waits for, and an implied wait is not drawn", () => {
  const { nodes, edges } = layOut([
    { name: "last", after: ["first", "second"], rank: 2 },
    { name: "first", after: [], rank: 0 },
    { name: "second", after: ["first"], rank: 1 },
  ]);
  expect(nodes.toSorted((a, b) => a.x - b.x).map(({ task }) => task.name)).toEqual(["first", "second", "last"]);
  expect(edges.map(({ from, to }) => `${from.task.name} ${to.task.name}`)).toEqual(["first second", "second last"]);
});

test("a circle of tasks is still drawn", () => {
  const { nodes } = layOut([
    { name: "a", after: ["b"], rank: 2 },
    { name: "b", after: ["a"], rank: 2 },
  ]);
  expect(new Set(nodes.map(({ x }) => x)).size).toBe(2);
});

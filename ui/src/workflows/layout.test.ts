import { expect, test } from "vitest";
import { layOut, NODE } from "./layout";

const graph = (edges: Record<string, string[]>) =>
  layOut(Object.entries(edges).map(([id, all]) => ({ id, edges: all.map((to) => ({ to, label: null })) })));

test("a node stands below all that lead to it, and branches stand side by side in their order", () => {
  const { nodes } = graph({ start: ["a", "b", "end"], end: [], a: ["end"], b: ["end"] });
  const at = Object.fromEntries(nodes.map(({ node, x, y }) => [node.id, { x, y }]));
  expect(at.a?.y).toBe(at.b?.y);
  expect(at.b?.x).toBeGreaterThan((at.a?.x ?? 0) + NODE.width);
  expect(at.end?.y).toBeGreaterThan(at.a?.y ?? Infinity);
});

test("a loop, an edge to nowhere and a stray node are all drawn as far as they can be", () => {
  const { nodes, edges } = graph({ start: ["ask"], ask: ["again"], again: ["ask", "nowhere"], stray: ["stray"] });
  expect(nodes.map(({ node }) => node.id)).toEqual(["start", "ask", "again", "stray"]);
  expect(edges).toHaveLength(4);
});

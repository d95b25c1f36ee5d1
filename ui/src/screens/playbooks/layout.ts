export const NODE = { width: 128, height: 46 };
const GAP = { x: 28, y: 10 };

interface Linked {
  name: string;
  after: string[];
  rank: number;
}

export interface Placed<Task> {
  task: Task;
  x: number;
  y: number;
}

/** Each task is placed one column to the right of the last that it waits for. */
export function layOut<Task extends Linked>(tasks: readonly Task[]) {
  const columns = new Map<string, number>();
  const heights: number[] = [];
  const nodes = tasks
    .toSorted((a, b) => a.rank - b.rank)
    .map((task): Placed<Task> => {
      const column = Math.max(-1, ...task.after.map((name) => columns.get(name) ?? -1)) + 1;
      const row = heights[column] ?? 0;
      columns.set(task.name, column);
      heights[column] = row + 1;
      return { task, x: column * (NODE.width + GAP.x), y: row * (NODE.height + GAP.y) };
    });
  // A wait that a longer chain already implies would only be drawn across that chain.
  const edges = nodes.flatMap((to) =>
    nodes
      .filter(({ task }) => to.task.after.includes(task.name))
      .filter((from, _, all) => !all.some(({ task }) => task !== from.task && task.after.includes(from.task.name)))
      .map((from) => ({ from, to })),
  );
  const width = Math.max(0, ...nodes.map(({ x }) => x + NODE.width));
  return { nodes, edges, width, height: Math.max(0, ...nodes.map(({ y }) => y + NODE.height)) };
}

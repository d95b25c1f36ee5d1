export const NODE = { width: 190, height: 48 };
const GAP = { x: 36, y: 46 };
/** The room at the right for an edge that goes back up. */
const LOOP = 28;
/** The width of the lane that an edge takes through a row where it has no node. */
const LANE = 60;

interface Linked {
  id: string;
  edges: readonly { to: string; label: string | null }[];
}

interface Slot {
  row: number;
  width: number;
  /** Its centre. */
  x: number;
  above: Slot[];
}

/** Top to bottom: each node is placed one row below the last that leads to it, loops aside. */
export function layOut<Node extends Linked>(nodes: readonly Node[]) {
  const byId = new Map(nodes.toReversed().map((node) => [node.id, node]));
  const order = downwards(nodes, byId);
  const rank = new Map(order.map((node, index) => [node, index]));
  const links = order.flatMap((from) =>
    from.edges.flatMap(({ to: id, label }) => {
      const to = byId.get(id);
      return to ? [{ from, to, label, isLoop: (rank.get(to) ?? 0) <= (rank.get(from) ?? 0) }] : [];
    }),
  );
  const slots = new Map(order.map((node): [Node, Slot] => [node, { row: 0, width: NODE.width, x: 0, above: [] }]));
  const slotOf = (node: Node) => slots.get(node) as Slot;
  for (const { from, to, isLoop } of links) {
    if (!isLoop) slotOf(to).row = Math.max(slotOf(to).row, slotOf(from).row + 1);
  }

  const all = new Set(order.slice(0, 1).map(slotOf));
  const routes = links.map(({ from, to, label, isLoop }) => {
    const route = [slotOf(from)];
    for (let row = slotOf(from).row + 1; !isLoop && row < slotOf(to).row; row++) {
      route.push({ row, width: LANE, x: 0, above: route.slice(-1) });
    }
    if (!isLoop) slotOf(to).above.push(...route.slice(-1));
    route.push(slotOf(to));
    route.forEach((slot) => all.add(slot));
    return { route, label, isLoop };
  });
  slots.forEach((slot) => all.add(slot));
  const width = arrange([...all]);

  const edges = routes.map(({ route, label, isLoop }) => ({
    label,
    ...(isLoop ? loop(route, width) : descent(route)),
  }));
  return {
    nodes: order.map((node) => ({ node, x: slotOf(node).x - NODE.width / 2, y: top(slotOf(node)) })),
    edges,
    width: width + (routes.some(({ isLoop }) => isLoop) ? LOOP + 2 : 0),
    height: Math.max(0, ...[...slots.values()].map((slot) => top(slot) + NODE.height)),
  };
}

/** In an order in which only a loop's edge goes backwards. */
function downwards<Node extends Linked>(nodes: readonly Node[], byId: ReadonlyMap<string, Node>): Node[] {
  const seen = new Set<Node>();
  const visit = (node: Node | undefined, finished: Node[]): Node[] => {
    if (!node || seen.has(node)) return finished;
    seen.add(node);
    node.edges.toReversed().forEach(({ to }) => visit(byId.get(to), finished));
    finished.push(node);
    return finished;
  };
  return nodes.flatMap((node) => visit(node, []).toReversed());
}

/** Centres each row, with each slot as near as its order allows to those that lead to it. Gives the widest. */
function arrange(slots: Slot[]): number {
  const rows: Slot[][] = [];
  slots.forEach((slot) => (rows[slot.row] ??= []).push(slot));
  const widthOf = (row: Slot[]) => row.reduce((sum, slot) => sum + slot.width + GAP.x, -GAP.x);
  const widest = Math.max(0, ...rows.map(widthOf));
  const pull = ({ above }: Slot) =>
    above.length > 0 ? above.reduce((sum, { x }) => sum + x, 0) / above.length : widest;
  for (const row of rows) {
    let left = (widest - widthOf(row)) / 2;
    for (const slot of row.toSorted((a, b) => pull(a) - pull(b))) {
      slot.x = left + slot.width / 2;
      left += slot.width + GAP.x;
    }
  }
  return widest;
}

function top({ row }: Slot): number {
  return row * (NODE.height + GAP.y);
}

function descent(route: Slot[]) {
  const [first, second] = route as [Slot, Slot];
  let path = `M${first.x} ${top(first) + NODE.height}`;
  route.slice(1).forEach((slot, index) => {
    const middle = top(slot) - GAP.y / 2;
    path += `C${(route[index] as Slot).x} ${middle} ${slot.x} ${middle} ${slot.x} ${top(slot)}`;
    if (index < route.length - 2) path += `v${NODE.height}`;
  });
  return { path: `${path}m-3.5 -5l3.5 5l3.5 -5`, x: second.x, y: top(second) - 17 };
}

function loop(route: Slot[], width: number) {
  const [from, to] = route as [Slot, Slot];
  const [startY, endY] = [top(from) + NODE.height * 0.7, top(to) + NODE.height * 0.3];
  const path = `M${from.x + NODE.width / 2} ${startY}H${width + LOOP}V${endY}H${to.x + NODE.width / 2}m5 -3.5l-5 3.5l5 3.5`;
  return { path, x: width + LOOP, y: top(from) - GAP.y / 2 };
}

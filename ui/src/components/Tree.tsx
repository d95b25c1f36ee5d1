import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useId, useState, type KeyboardEvent, type ReactNode } from "react";
import { rowAfterKey, useVisibleRows } from "./rows";
import styles from "./Rows.module.css";

export interface TreeNode {
  /** Unique in the whole tree. */
  id: string;
  /** Laid out as a Row. */
  label: ReactNode;
  children?: readonly TreeNode[];
  /** Whether it starts open, whatever its level. */
  open?: boolean;
}

interface TreeProps<Node> {
  label: string;
  nodes: readonly Node[];
  selected?: string | null;
  onSelect?: (node: Node) => void;
  /** How many levels start open; all of them by default. The way to the selected node is open too. */
  openLevels?: number;
}

interface TreeRow<Node> {
  node: Node;
  level: number;
  parent: number;
  open: boolean | undefined;
}

/** Opening a row brings this many of those below it into view. */
const CHILDREN_IN_VIEW = 6;

function holds(node: TreeNode, id: string): boolean {
  return node.children?.some((child) => child.id === id || holds(child, id)) ?? false;
}

function flatten<Node extends TreeNode>(nodes: readonly Node[], isOpen: (node: Node, level: number) => boolean) {
  const rows: TreeRow<Node>[] = [];
  const add = (siblings: readonly Node[], level: number, parent: number) => {
    for (const node of siblings) {
      const open = node.children?.length ? isOpen(node, level) : undefined;
      rows.push({ node, level, parent, open });
      if (open) add(node.children as readonly Node[], level + 1, rows.length - 1);
    }
  };
  add(nodes, 0, -1);
  return rows;
}

/** A tree of any size. Nodes may carry more than a TreeNode does, and `onSelect` gets them back. */
export function Tree<Node extends TreeNode>({
  label,
  nodes,
  selected,
  onSelect,
  openLevels = Infinity,
}: TreeProps<Node>) {
  const id = useId();
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [cursor, setCursor] = useState<{ id: string; whileSelected: typeof selected }>();
  const all = flatten(
    nodes,
    (node, level) =>
      toggled.get(node.id) ?? ((node.open ?? level < openLevels) || (!!selected && holds(node, selected))),
  );
  // The keyboard may rest on a row that the caller does not select, such as a folder.
  const currentId = cursor && cursor.whileSelected === selected ? cursor.id : selected;
  const current = all.findIndex((row) => row.node.id === currentId);
  const following = all[current]?.open ? Math.min(CHILDREN_IN_VIEW, all.length - 1 - current) : 0;
  const rows = useVisibleRows(all.length, 26, current, following);

  const toggle = (row: TreeRow<Node>) => setToggled(new Map(toggled).set(row.node.id, !row.open));
  function select(row: TreeRow<Node> | undefined) {
    if (!row) return;
    setCursor({ id: row.node.id, whileSelected: selected });
    onSelect?.(row.node);
  }
  function onKeyDown(event: KeyboardEvent) {
    const next = rowAfterKey(event, current, all.length);
    if (next !== undefined) return select(all[next]);
    const row = all[current];
    if (!row || event.target !== event.currentTarget) return;
    if (event.key === "ArrowLeft") return row.open ? toggle(row) : select(all[row.parent]);
    if (row.open === undefined) return;
    if (event.key === "ArrowRight") return row.open ? select(all[current + 1]) : toggle(row);
    if (event.key === "Enter") toggle(row);
  }

  return (
    <div
      ref={rows.scroller}
      className={clsx(styles.scroller, styles.inset, rows.long && styles.long)}
      role="tree"
      aria-label={label}
      aria-activedescendant={rows.indexes.includes(current) ? `${id}${current}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={{ paddingTop: rows.before, paddingBottom: rows.after }}>
        {rows.indexes.map((index) => {
          const row = all[index] as TreeRow<Node>;
          return (
            <div
              key={row.node.id}
              id={`${id}${index}`}
              ref={rows.measure}
              data-index={index}
              data-current={index === current}
              className={clsx(styles.row, styles.node)}
              style={{ paddingLeft: row.level * 14 + 2, backgroundSize: `${row.level * 14}px 100%` }}
              role="treeitem"
              aria-level={row.level + 1}
              aria-expanded={row.open}
              aria-selected={row.node.id === selected}
              onClick={() => {
                select(row);
                if (row.open === false || (row.open && (index === current || !onSelect))) toggle(row);
              }}
            >
              <span
                className={styles.twisty}
                onClick={(event) => {
                  if (row.open === undefined) return;
                  event.stopPropagation();
                  toggle(row);
                }}
              >
                {row.open !== undefined && <ChevronRight aria-hidden />}
              </span>
              {row.node.label}
            </div>
          );
        })}
      </div>
    </div>
  );
}

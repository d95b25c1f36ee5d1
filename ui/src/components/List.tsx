import clsx from "clsx";
import { useId, type ReactNode } from "react";
import { rowAfterKey, useVisibleRows } from "./rows";
import styles from "./Rows.module.css";

interface VirtualListProps<Item> {
  label: string;
  items: readonly Item[];
  /** A first guess in pixels; rows are then measured. */
  rowHeight?: number;
  children: (item: Item, index: number) => ReactNode;
}

/** Any number of rows of any content. */
export function VirtualList<Item>({ label, items, rowHeight = 26, children }: VirtualListProps<Item>) {
  const rows = useVisibleRows(items.length, rowHeight);
  return (
    <div ref={rows.scroller} className={clsx(styles.scroller, rows.long && styles.long)}>
      <div role="list" aria-label={label} style={{ paddingTop: rows.before, paddingBottom: rows.after }}>
        {rows.indexes.map((index) => (
          <div key={index} role="listitem" data-index={index} ref={rows.measure}>
            {children(items[index] as Item, index)}
          </div>
        ))}
      </div>
    </div>
  );
}

interface ListProps<Item> extends VirtualListProps<Item> {
  itemKey: (item: Item) => string | number;
  selected: string | number | null | undefined;
  onSelect: (item: Item) => void;
}

/** Any number of rows, one of them selected by click or arrow keys. A row's content is laid out as a Row. */
export function List<Item>({ label, items, itemKey, selected, onSelect, rowHeight = 26, children }: ListProps<Item>) {
  const id = useId();
  const current = items.findIndex((item) => itemKey(item) === selected);
  const rows = useVisibleRows(items.length, rowHeight, current);
  return (
    <div
      ref={rows.scroller}
      className={clsx(styles.scroller, styles.inset, rows.long && styles.long)}
      role="listbox"
      aria-label={label}
      aria-activedescendant={rows.indexes.includes(current) ? `${id}${current}` : undefined}
      tabIndex={0}
      onKeyDown={(event) => {
        const next = rowAfterKey(event, current, items.length);
        if (next !== undefined) onSelect(items[next] as Item);
      }}
    >
      <div style={{ paddingTop: rows.before, paddingBottom: rows.after }}>
        {rows.indexes.map((index) => {
          const item = items[index] as Item;
          return (
            <div
              key={itemKey(item)}
              id={`${id}${index}`}
              ref={rows.measure}
              data-index={index}
              className={styles.row}
              role="option"
              aria-selected={index === current}
              onClick={() => onSelect(item)}
            >
              {children(item, index)}
            </div>
          );
        })}
      </div>
    </div>
  );
}

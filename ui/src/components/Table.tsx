import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { rowAfterKey, useVisibleRows } from "./rows";
import styles from "./Rows.module.css";

export interface Column<Item> {
  id: string;
  header: ReactNode;
  cell: (item: Item, index: number) => ReactNode;
  /** In pixels, or a share such as "30%". Give the columns of a long table widths, or they shift as it scrolls. */
  width?: number | string;
  numeric?: boolean;
  /** Cuts long text short instead of wrapping it. */
  truncate?: boolean;
}

interface TableProps<Item> {
  label: string;
  columns: readonly Column<Item>[];
  rows: readonly Item[];
  rowKey?: (item: Item, index: number) => string | number;
  selected?: string | number | null;
  onSelect?: (item: Item) => void;
  sort?: { column: string; descending: boolean };
  /** Makes the headers buttons; the caller does the sorting. */
  onSort?: (column: string) => void;
  /** Shown in place of the rows when there are none. */
  empty?: ReactNode;
  /** `<tr>` elements that stay in view under the rows: totals, or a row that creates. */
  footer?: ReactNode;
}

function Heading<Item>({ column, sort, onSort }: { column: Column<Item> } & Pick<TableProps<Item>, "sort" | "onSort">) {
  const sorted = sort?.column === column.id;
  const Arrow = sort?.descending ? ArrowDown : ArrowUp;
  return (
    <th
      scope="col"
      style={{ width: column.width }}
      className={clsx(column.numeric && styles.numeric)}
      aria-sort={sorted ? (sort.descending ? "descending" : "ascending") : undefined}
    >
      {onSort ? (
        <button type="button" onClick={() => onSort(column.id)}>
          {column.header}
          {sorted && <Arrow aria-hidden />}
        </button>
      ) : (
        column.header
      )}
    </th>
  );
}

/** Any number of rows under a header that stays in view. */
export function Table<Item>(props: TableProps<Item>) {
  const { label, columns, rows: items, rowKey = (_, index) => index, selected, onSelect, empty, footer } = props;
  const current = items.findIndex((item, index) => rowKey(item, index) === selected);
  const rows = useVisibleRows(items.length, 29, current);
  return (
    <div
      ref={rows.scroller}
      className={clsx(styles.scroller, rows.long && styles.long)}
      role="group"
      aria-label={label}
      tabIndex={0}
      onKeyDown={(event) => {
        const next = onSelect && rowAfterKey(event, current, items.length);
        if (next !== undefined) onSelect?.(items[next] as Item);
      }}
    >
      <table className={clsx(styles.table, onSelect && styles.selectable)}>
        <thead>
          <tr>
            {columns.map((column) => (
              <Heading key={column.id} column={column} sort={props.sort} onSort={props.onSort} />
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.before > 0 && <tr aria-hidden style={{ height: rows.before }} />}
          {rows.indexes.map((index) => {
            const item = items[index] as Item;
            return (
              <tr
                key={rowKey(item, index)}
                ref={rows.measure}
                data-index={index}
                aria-selected={onSelect && index === current}
                onClick={onSelect && (() => onSelect(item))}
              >
                {columns.map((column) => (
                  <td key={column.id} className={clsx(column.numeric && styles.numeric, column.truncate && styles.cut)}>
                    {column.cell(item, index)}
                  </td>
                ))}
              </tr>
            );
          })}
          {rows.after > 0 && <tr aria-hidden style={{ height: rows.after }} />}
        </tbody>
        {footer && <tfoot>{footer}</tfoot>}
      </table>
      {items.length === 0 && empty && <div className={styles.none}>{empty}</div>}
    </div>
  );
}

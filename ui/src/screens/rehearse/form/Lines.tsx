import clsx from "clsx";
import { Check, Pencil, Plus, Trash2, Undo2, ZoomIn } from "lucide-react";
import { useEffect, useRef, type CSSProperties } from "react";
import type { FormPart, JsonValue, LaidField, LaidRow } from "@/api";
import { Button, IconButton, Message, Row, Section, Table, type Column } from "@/components";
import { FieldControl } from "./FieldControl";
import styles from "./Form.module.css";
import { FormButton, type Canvas } from "./FormView";
import { isFigure, pathOf, textOf } from "./screen";

interface LinesProps {
  part: Extract<FormPart, { part: "lines" }>;
  untitled?: boolean;
  canvas: Canvas;
}

const CONTROLS = "input, select, [role=combobox]";
const ICONS_WIDTH = 62;

const LEAST_TEXT_WIDTH = 78;

/**
 * In pixels, or none for text, which shares what is left. A figure is never cut short, and no column depends on whether
 * a row is being edited.
 */
function widthOf(column: LaidField, values: JsonValue[]): number | undefined {
  const longest = values.reduce((most: number, value) => Math.max(most, textOf(column, value).length), 0);
  if (isFigure(column) || column.kind === "boolean") return Math.max(70, 8 * longest + 16);
  if (column.kind === "date") return 104;
  return column.options.length > 0 ? 92 : undefined;
}

export function Lines({ part, untitled, canvas }: LinesProps) {
  const { field, columns, rows, in_place: inPlace } = part;
  const { form, node, marks } = canvas;
  const path = pathOf(node, field.key);
  const open = inPlace && form ? rows.find((row) => row.is_open) : undefined;
  const canOpen = !!form && !(inPlace && field.locked);
  const element = useRef<HTMLDivElement>(null);
  const clicked = useRef<string>(undefined);

  useEffect(() => {
    const controlIn = (cell: string) => element.current?.querySelector<HTMLElement>(`${cell} :is(${CONTROLS})`);
    const control = controlIn(`[data-column="${clicked.current}"]`) ?? controlIn("[data-column]");
    control?.focus();
    if (control instanceof HTMLInputElement) control.select();
  }, [open?.node]);

  function enter(row: LaidRow, column?: string) {
    clicked.current = column;
    if (canOpen && row !== open) form.act({ do: "enter", node: row.node });
  }
  const errorOf = (row: LaidRow, index: number) =>
    marks.errors?.[pathOf(row.node, columns[index]?.key ?? "")] ?? row.fields[index]?.error;

  const cells = columns.map((column, index): Column<LaidRow> => ({
    id: String(index),
    header: (
      <span className={clsx(open?.fields[index]?.required && styles.required)} title={column.label}>
        {column.label}
      </span>
    ),
    numeric: isFigure(column),
    width: widthOf(
      column,
      rows.map((row) => row.values[index] ?? null),
    ),
    cell: (row) => {
      const [laid, cell] = [row === open && row.fields[index], pathOf(row.node, column.key)];
      if (form && laid && !laid.locked) {
        return (
          <div className={styles.editing} data-field={cell} data-column={column.key}>
            <FieldControl form={form} node={row.node} field={laid} inRow />
          </div>
        );
      }
      const text = textOf(column, row.values[index] ?? null);
      const isChanged = marks.changed?.includes(row.node) || marks.changed?.includes(cell);
      const mark = (marks.edited?.includes(cell) && styles.edited) || (isChanged && styles.changed);
      return (
        <div className={styles.value} data-field={cell} title={text} onClick={() => enter(row, column.key)}>
          <span className={clsx(text && mark && [mark, styles.mark])}>{text}</span>
        </div>
      );
    },
  }));
  const buttonsWidth = Math.max(
    0,
    ...rows.map((row) => row.buttons.reduce((width, { title }) => width + Math.min(24 + title.length * 7, 140), 0)),
  );
  const rowButtons: Column<LaidRow> = {
    id: "buttons",
    header: <span className="visually-hidden">Buttons</span>,
    width: buttonsWidth + 12,
    cell: (row) => (
      <Row gap={1} className={styles.rowButtons}>
        {row.buttons.map((button) => (
          <FormButton key={button.name} small button={button} canvas={{ ...canvas, node: row.node }} />
        ))}
      </Row>
    ),
  };
  const icons: Column<LaidRow> = {
    id: "icons",
    header: <span className={clsx("visually-hidden", styles.icons)}>Actions</span>,
    width: ICONS_WIDTH,
    cell: (row, position) => (
      <Row gap={1} key={String(row === open)} className={styles.icons}>
        {row === open ? (
          <>
            <IconButton small icon={Check} label="Keep the line" onClick={() => form?.act({ do: "enter", node })} />
            <IconButton small icon={Undo2} label="Discard" onClick={() => form?.act({ do: "discard" })} />
          </>
        ) : (
          <>
            {canOpen && (
              <IconButton
                small
                icon={field.locked ? ZoomIn : Pencil}
                label={`${field.locked ? "Open" : "Edit"} line ${position + 1}`}
                onClick={() => enter(row)}
              />
            )}
            {form && part.can_remove && (
              <IconButton
                small
                icon={Trash2}
                label={`Remove line ${position + 1}`}
                onClick={() => form.act({ do: "remove", node: row.node })}
              />
            )}
          </>
        )}
      </Row>
    ),
  };
  const all = [...cells, ...(buttonsWidth > 0 ? [rowButtons] : []), ...(inPlace && field.locked ? [] : [icons])];
  const errors = [
    marks.errors?.[path] ?? field.error,
    ...rows.flatMap((row) =>
      columns.map((column, index) => errorOf(row, index) && `${column.label}: ${errorOf(row, index)}`),
    ),
  ];

  const table = (
    <>
      <div
        ref={element}
        className={styles.lines}
        style={
          {
            "--width": `${all.reduce((sum, { width }) => sum + Number(width ?? LEAST_TEXT_WIDTH), 0)}px`,
          } as CSSProperties
        }
        data-field={path}
      >
        <Table label={field.label} columns={all} rows={rows} rowKey={(row) => row.node} empty="No lines." />
      </div>
      {errors.map(
        (error, index) =>
          error && (
            <span key={index} className={styles.error}>
              <Message text={error} />
            </span>
          ),
      )}
    </>
  );
  function add() {
    clicked.current = undefined;
    form?.act({ do: "add", node, collection: field.key });
  }
  const adding = part.can_add && (
    <Button small variant="ghost" icon={Plus} disabled={!form} onClick={add}>
      Add a line
    </Button>
  );
  if (untitled) {
    return (
      <div className={styles.untitled}>
        {table}
        {adding}
      </div>
    );
  }
  const title = <span className={clsx(field.required && styles.required)}>{field.label}</span>;
  return (
    <Section title={title} count={rows.length} actions={adding}>
      {table}
    </Section>
  );
}

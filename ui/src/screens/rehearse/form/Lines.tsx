import clsx from "clsx";
import { Pencil, Plus, Trash2, ZoomIn } from "lucide-react";
import { useState } from "react";
import { call, showError, type LaidField } from "@/api";
import { Button, Dialog, IconButton, Row, Section, Table, type Column } from "@/components";
import { isNumeric, recordsIn, shownValue, type Values } from "@/screens/data/values";
import { linePath } from "../naming";
import { valueAt } from "./draft";
import styles from "./Form.module.css";
import { FormView, Touched, type FormProps } from "./FormView";

interface LinesProps {
  field: LaidField;
  columns: LaidField[];
  touched: boolean;
  untitled?: boolean;
  form: FormProps;
}

/** The line in the dialog. One that is being added has the position after the last. */
interface Opened {
  position: number;
  line: Values;
}

export function Lines({ field, columns, touched, untitled, form }: LinesProps) {
  const [opened, setOpened] = useState<Opened>();
  const lines = recordsIn(valueAt(form.record, field.key));
  const collections = [...form.collections, field.key];
  const editable = !!form.onChange && !field.locked;
  const change = (next: Values[]) => form.onChange?.({ ...form.record, [field.key]: next });
  const changed = new Set(form.marks.changed);

  async function add() {
    const { defaults } = await call("rehearsal/form", { procedure: form.procedure, collections, record: {} });
    setOpened({ position: lines.length, line: defaults });
  }

  const cells = columns.map((column): Column<Values> => ({
    id: column.key,
    header: column.label,
    numeric: isNumeric(column),
    truncate: !isNumeric(column),
    cell: (line) => {
      const path = linePath(field.key, line);
      const isChanged = changed.has(path) || changed.has(`${path}.${column.key}`);
      const text = shownValue(column, valueAt(line, column.key));
      return text && <span className={clsx(isChanged && styles.mark)}>{text}</span>;
    },
  }));
  const buttons: Column<Values> = {
    id: "$buttons",
    header: <span className="visually-hidden">Actions</span>,
    width: 1,
    cell: (line, position) => (
      <Row gap={1} className={styles.lineButtons}>
        <IconButton
          small
          icon={editable ? Pencil : ZoomIn}
          label={`${editable ? "Edit" : "Open"} line ${position + 1}`}
          onClick={() => setOpened({ position, line })}
        />
        {editable && (
          <IconButton
            small
            icon={Trash2}
            label={`Remove line ${position + 1}`}
            onClick={() => change(lines.toSpliced(position, 1))}
          />
        )}
      </Row>
    ),
  };
  const table = (
    <div
      className={clsx(styles.lines, form.marks.edited?.includes(field.key) && styles.editedLines)}
      data-field={field.key}
    >
      <Table label={field.label} columns={[...cells, buttons]} rows={lines} empty="No lines." />
    </div>
  );
  const adding = editable && (
    <Button small variant="ghost" icon={Plus} onClick={() => add().catch(showError)}>
      Add a line
    </Button>
  );
  const title = (
    <Row gap={1}>
      {field.label}
      {touched && <Touched />}
    </Row>
  );

  return (
    <>
      {untitled ? (
        <div className={styles.untitled}>
          {table}
          {adding}
        </div>
      ) : (
        <Section title={title} count={lines.length} actions={adding}>
          {table}
        </Section>
      )}
      {opened && (
        <Dialog
          wide
          title={`${field.label}: line ${opened.position + 1}`}
          description={editable ? "An edit here runs no onChange, and is saved only by a run." : undefined}
          onClose={() => setOpened(undefined)}
          footer={
            <>
              <Button onClick={() => setOpened(undefined)}>{editable ? "Cancel" : "Close"}</Button>
              {editable && (
                <Button
                  variant="primary"
                  onClick={() => {
                    change(lines.toSpliced(opened.position, 1, opened.line));
                    setOpened(undefined);
                  }}
                >
                  OK
                </Button>
              )}
            </>
          }
        >
          <FormView
            procedure={form.procedure}
            collections={collections}
            state={form.state}
            record={opened.line}
            marks={{}}
            onChange={editable ? (line) => setOpened({ ...opened, line }) : undefined}
          />
        </Dialog>
      )}
    </>
  );
}

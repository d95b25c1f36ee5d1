import clsx from "clsx";
import { useState, type CSSProperties } from "react";
import { useDebounced, useRead, type FormPart, type FormState, type LaidField } from "@/api";
import { Loaded, Section, Tabs } from "@/components";
import { Control } from "@/screens/data/FieldRow";
import { isNumeric, shownValue, type Values } from "@/screens/data/values";
import { valueAt } from "./draft";
import styles from "./Form.module.css";
import { Lines } from "./Lines";
import type { Marks } from "./marks";

export interface FormProps {
  procedure: string;
  /** For a line's form, the collections that lead to it. */
  collections: string[];
  /** What the load hooks have hidden or locked. */
  state: FormState | undefined;
  record: Values;
  marks: Marks;
  /** None where nothing can be changed. */
  onChange: ((record: Values) => void) | undefined;
}

/** A record or a line, drawn as its form lays it out. */
export function FormView(form: FormProps) {
  const { procedure, collections, state } = form;
  const record = useDebounced(form.record);
  const layout = useRead("rehearsal/form", { procedure, collections, state, record }, { keepPrevious: true });
  return <Loaded query={layout}>{({ parts }) => <Grid parts={parts} form={form} />}</Loaded>;
}

function Grid({ parts, form }: { parts: FormPart[]; form: FormProps }) {
  return (
    <div className={styles.grid}>
      {parts.map((part, index) => (
        <div key={keyOf(part, parts) ?? index} className={styles.cell} style={{ "--span": part.span } as CSSProperties}>
          <Part part={part} form={form} />
        </div>
      ))}
    </div>
  );
}

/** A field keeps its focus while those around it come and go. */
function keyOf(part: FormPart, siblings: FormPart[]): string | undefined {
  const name = (each: FormPart) => ("field" in each ? each.field.key : each.part === "panel" && each.title);
  const own = name(part);
  return own && siblings.find((sibling) => name(sibling) === own) === part ? own : undefined;
}

function Part({ part, form, inTab }: { part: FormPart; form: FormProps; inTab?: boolean }) {
  switch (part.part) {
    case "panel": {
      const grid = <Grid parts={part.parts} form={form} />;
      return part.title && !inTab ? <Section title={part.title}>{grid}</Section> : grid;
    }
    case "tabs":
      return <FormTabs parts={part.parts} form={form} />;
    case "bar":
      return (
        <div className={styles.bar}>
          {part.parts.map((item, index) => (
            <Part key={index} part={item} form={form} />
          ))}
        </div>
      );
    case "field":
      return <FormField field={part.field} touched={part.touched} form={form} />;
    case "lines":
      return <Lines field={part.field} columns={part.columns} touched={part.touched} untitled={inTab} form={form} />;
    case "button":
      return (
        <span className={styles.button} title={`${part.name}: only a procedure's step clicks a button here`}>
          {part.title}
          {part.touched && <Touched />}
        </span>
      );
    case "text":
      return <p className="muted">{part.text}</p>;
  }
}

function FormTabs({ parts, form }: { parts: FormPart[]; form: FormProps }) {
  const [chosen, setChosen] = useState<string>();
  const tabs = parts.map((part, index) => {
    const label = ("field" in part ? part.field.label : "title" in part && part.title) || `Tab ${index + 1}`;
    return { id: keyOf(part, parts) ?? String(index), label, part };
  });
  const current = tabs.find((tab) => tab.id === chosen) ?? tabs[0];
  if (!current) return null;
  return (
    <div className={styles.tabs}>
      <Tabs label="The form's tabs" tabs={tabs} value={current.id} onChange={setChosen} padded>
        <Part part={current.part} form={form} inTab />
      </Tabs>
    </div>
  );
}

export function Touched() {
  return <span className={styles.touched} role="img" aria-label="A step is on this" title="A step is on this" />;
}

function FormField({ field, touched, form }: { field: LaidField; touched: boolean; form: FormProps }) {
  const { record, marks, onChange } = form;
  const value = field.fetched ?? valueAt(record, field.key);
  const error = marks.errors?.[field.key];
  const classes = [
    marks.edited?.includes(field.key) && styles.edited,
    marks.changed?.includes(field.key) && styles.changed,
    error && styles.invalid,
  ];
  return (
    <div className={clsx(styles.field, classes)} data-field={field.key}>
      <span className={styles.label} title={field.key}>
        <span className={clsx("truncate", field.required && styles.required)}>{field.label}</span>
        {touched && <Touched />}
      </span>
      {onChange && !field.locked ? (
        <Control field={field} value={value} onChange={(typed) => onChange({ ...record, [field.key]: typed })} />
      ) : (
        <span
          className={clsx(styles.fixed, isNumeric(field) && styles.figure)}
          title={field.locked?.replaceAll("`", "")}
        >
          {shownValue(field, value) || <span className="muted">—</span>}
        </span>
      )}
      {error && <span className={styles.error}>{error}</span>}
    </div>
  );
}

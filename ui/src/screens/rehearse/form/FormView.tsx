import clsx from "clsx";
import { useState, type CSSProperties } from "react";
import type { FormPart, FormSheet, LaidButton, LaidField } from "@/api";
import { Button, Message, Section, Tabs } from "@/components";
import { FieldControl } from "./FieldControl";
import styles from "./Form.module.css";
import { Lines } from "./Lines";
import type { LiveForm } from "./LiveForm";
import type { Marks } from "./marks";
import { isFigure, pathOf, textOf } from "./screen";

export interface Canvas {
  /** None where nothing can be changed. */
  form: LiveForm | undefined;
  node: string;
  marks: Marks;
}

/** A record, a line or a wizard, drawn as the workbench laid it out. */
export function FormView({ sheet, form, marks }: { sheet: FormSheet } & Omit<Canvas, "node">) {
  return (
    <div className={styles.form}>
      <Grid parts={sheet.parts} canvas={{ form, marks, node: sheet.node }} />
    </div>
  );
}

function Grid({ parts, canvas }: { parts: FormPart[]; canvas: Canvas }) {
  return (
    <div className={styles.grid}>
      {parts.map((part) => (
        <div key={part.slot} className={styles.cell} style={{ "--span": part.span } as CSSProperties}>
          <Part part={part} canvas={canvas} />
        </div>
      ))}
    </div>
  );
}

function Part({ part, canvas, inTab }: { part: FormPart; canvas: Canvas; inTab?: boolean }) {
  switch (part.part) {
    case "panel": {
      const grid = <Grid parts={part.parts} canvas={canvas} />;
      return part.title && !inTab ? <Section title={part.title}>{grid}</Section> : grid;
    }
    case "tabs":
      return <FormTabs parts={part.parts} canvas={canvas} />;
    case "bar":
      return (
        <div className={styles.bar}>
          {part.parts.map((item) => (
            <Part key={item.slot} part={item} canvas={canvas} />
          ))}
        </div>
      );
    case "field":
      return <FormField field={part.field} canvas={canvas} />;
    case "lines":
      return <Lines part={part} untitled={inTab} canvas={canvas} />;
    case "button":
      return <FormButton button={part.button} canvas={canvas} />;
    case "text":
      return <p className="muted">{part.text}</p>;
  }
}

function FormTabs({ parts, canvas }: { parts: FormPart[]; canvas: Canvas }) {
  const [chosen, setChosen] = useState<string>();
  const tabs = parts.map((part, index) => {
    const label = ("field" in part ? part.field.label : "title" in part && part.title) || `Tab ${index + 1}`;
    return { id: String(part.slot), label, part };
  });
  const current = tabs.find((tab) => tab.id === chosen) ?? tabs[0];
  if (!current) return null;
  function show(id: string) {
    canvas.form?.leave();
    canvas.form?.focus(canvas.node);
    setChosen(id);
  }
  return (
    <div className={styles.tabs}>
      <Tabs label="The form's tabs" tabs={tabs} value={current.id} onChange={show} padded>
        <Part part={current.part} canvas={canvas} inTab />
      </Tabs>
    </div>
  );
}

export function FormButton({ button, canvas, small }: { button: LaidButton; canvas: Canvas; small?: boolean }) {
  const { form, node } = canvas;
  return (
    <Button
      small={small}
      className={styles.button}
      data-button={button.name}
      title={button.locked?.replaceAll("`", "") ?? button.name}
      disabled={!form || !!button.locked}
      onClick={() => form?.act({ do: "click", node, button: button.name })}
    >
      <span className="truncate">{button.title}</span>
    </Button>
  );
}

function FormField({ field, canvas: { form, node, marks } }: { field: LaidField; canvas: Canvas }) {
  const path = pathOf(node, field.key);
  const error = marks.errors?.[path] ?? field.error;
  const classes = [
    marks.edited?.includes(path) && styles.edited,
    marks.changed?.includes(path) && styles.changed,
    error && styles.invalid,
  ];
  return (
    <div className={clsx(styles.field, classes)} data-field={path}>
      <span className={styles.label} title={field.key}>
        <span className={clsx("truncate", field.required && styles.required)}>{field.label}</span>
      </span>
      {form && !field.locked ? (
        <FieldControl {...{ form, node, field }} />
      ) : (
        <span
          className={clsx(styles.fixed, isFigure(field) && styles.figure)}
          title={field.locked?.replaceAll("`", "")}
        >
          {textOf(field, field.value) || <span className="muted">—</span>}
        </span>
      )}
      {error && (
        <span className={styles.error}>
          <Message text={error} />
        </span>
      )}
    </div>
  );
}

import { useState } from "react";
import { useRead, type FormDigest, type LimitDigest, type Location } from "@/api";
import { Button, EmptyState, Loaded, SearchInput, simpleName, SourceLink, VirtualList } from "@/components";
import { navigate } from "@/shell";
import styles from "./FormSummary.module.css";

interface Part {
  /** As a step names it. */
  name: string;
  title: string;
  notes: string[];
  limits: LimitDigest[];
  source: Location;
}

function limitsOn(form: FormDigest, name: string): LimitDigest[] {
  return form.limits.filter(({ target, covers }) => target === name || covers.includes(name));
}

/** A name that appears twice in the form is listed once. Those of a line follow their collection. */
function parts(form: FormDigest, path = ""): { buttons: Part[]; fields: Part[] } {
  const isFirst = (part: Part, index: number, all: Part[]) => all.findIndex(({ name }) => name === part.name) === index;
  const part = (name: string, title: string, source: Location, notes: (string | null | false)[]): Part => ({
    name: path + name,
    title,
    notes: notes.filter((note) => typeof note === "string"),
    limits: limitsOn(form, name),
    source,
  });
  const lines = new Map(form.lines.map(({ field, form }) => [field, parts(form, `${path}${field}[].`)]));
  const buttons = form.buttons.flatMap(({ name, title, source, prompt }) =>
    name ? part(name, title ?? "", source, [prompt && `asks “${prompt}”`]) : [],
  );
  const fields = form.fields.flatMap(({ name, type, target, source, required, on_change: onChange }) => [
    part(name, [target ? simpleName(target) : type, required && "required"].filter(Boolean).join(", "), source, [
      !!onChange && "has an onChange",
    ]),
    ...(lines.get(name)?.fields ?? []),
  ]);
  return {
    buttons: [...buttons, ...[...lines.values()].flatMap((line) => line.buttons)].filter(isFirst),
    fields: fields.filter(isFirst),
  };
}

function PartRow({ part }: { part: Part }) {
  return (
    <div className={styles.part}>
      <div className={styles.head}>
        <SourceLink at={part.source}>
          <code>{part.name}</code>
        </SourceLink>
        <span className="truncate muted small">{part.title}</span>
      </div>
      {part.notes.map((note) => (
        <p key={note} className="muted small">
          {note}
        </p>
      ))}
      {part.limits.map(({ attribute, expression, action }, index) => (
        <p key={index} className={styles.limit} title={action ? `Set by ${action}` : undefined}>
          <span className={styles.attribute}>{attribute}</span> <code>{expression}</code>
        </p>
      ))}
    </div>
  );
}

function Digest({ form }: { form: FormDigest }) {
  const [filter, setFilter] = useState("");
  const wanted = filter.trim().toLowerCase();
  const { buttons, fields } = parts(form);
  const group = (heading: string, all: Part[]) => {
    const matching = all.filter(({ name, title }) => `${name} ${title}`.toLowerCase().includes(wanted));
    return matching.length > 0 ? [heading, ...matching] : [];
  };
  const rows = [...group("Buttons", buttons), ...group("Fields", fields)];
  return (
    <>
      <div className={styles.filter}>
        <SearchInput label="Filter the form" value={filter} onChange={setFilter} />
        <Button
          variant="ghost"
          title={`Open ${form.name} in Inspect`}
          onClick={() => navigate("inspect", { model: form.model, form: form.name })}
        >
          Inspect
        </Button>
      </div>
      {rows.length > 0 ? (
        <VirtualList label={`Buttons and fields of ${form.name}`} items={rows} rowHeight={40}>
          {(row) => (typeof row === "string" ? <h3 className={styles.heading}>{row}</h3> : <PartRow part={row} />)}
        </VirtualList>
      ) : (
        <EmptyState title="Nothing matches" />
      )}
    </>
  );
}

/** The names that a procedure's steps can use, each with the Limits that its guard should respect. */
export function FormSummary({ action }: { action: string }) {
  const digest = useRead("inspect/action_view", { action }, { keepPrevious: true, refreshOn: ["reloaded"] });
  return <Loaded query={digest}>{({ form }) => <Digest form={form} />}</Loaded>;
}

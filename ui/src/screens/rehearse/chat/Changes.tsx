import { ArrowRight, CircleHelp } from "lucide-react";
import type { FieldShape } from "@/api";
import { IconButton, plural } from "@/components";
import { isEmpty, isRecord, recordsIn, referenceName, shownValue, useShape, type Value, type Values } from "@/records";
import { lineName, linePath } from "../naming";
import styles from "./Chat.module.css";

const MOST_LINES = 8;

export function Transition({ before, after }: { before: string; after: string }) {
  return (
    <>
      {before && (
        <>
          <span className="muted">{before}</span> <ArrowRight className={styles.arrow} aria-label="became" />{" "}
        </>
      )}
      {after ? <span className={styles.after}>{after}</span> : <em className="muted">empty</em>}
    </>
  );
}

interface ChangeProps {
  /** None when its model can no longer say what it is. */
  field: FieldShape | undefined;
  path: string;
  before: Value;
  after: Value;
  onWhy: ((path: string) => void) | undefined;
}

function show(field: FieldShape | undefined, value: Value = null): string {
  if (field) return shownValue(field, value);
  return typeof value === "object" ? recordsIn(value).map(referenceName).join(", ") : String(value ?? "");
}

function Entry({
  label,
  path,
  onWhy,
  children,
}: Pick<ChangeProps, "path" | "onWhy"> & { label: string; children: React.ReactNode }) {
  return (
    <div className={styles.change} data-change={path}>
      <dt title={path}>{label}</dt>
      <dd>
        <span className="grow">{children}</span>
        {onWhy && <IconButton small icon={CircleHelp} label={`Why did ${label} change?`} onClick={() => onWhy(path)} />}
      </dd>
    </div>
  );
}

/** One entry for each line that came, went or changed. */
function LineChanges({ field, path, before, after, onWhy }: ChangeProps & { field: FieldShape }) {
  const shape = useShape(field.target);
  const columns = (shape?.fields ?? []).filter((column) => !column.implicit && column.name !== field.mapped_by);
  const byId = (lines: Value) => new Map(recordsIn(lines).map((line) => [Number(line.id), line]));
  const [earlier, later] = [byId(before), byId(after)];
  const entries = [...new Map([...earlier, ...later])].flatMap(([id, line]) => {
    const [was, is] = [earlier.get(id), later.get(id)];
    const differing =
      was && is ? columns.filter((column) => show(column, was[column.name]) !== show(column, is[column.name])) : [];
    return was && is && differing.length === 0 ? [] : [{ id, line, was, is, differing }];
  });
  return (
    <>
      {entries.slice(0, MOST_LINES).map(({ id, line, was, is, differing }) => (
        <Entry key={id} label={field.label} path={linePath(path, line)} onWhy={onWhy}>
          {!was && "Added "}
          {!is && "Removed "}
          <span className={styles.after}>{lineName(shape, line, field.mapped_by)}</span>
          {differing.map((column) => (
            <span key={column.name} className={styles.detail}>
              {column.label}{" "}
              <Transition before={show(column, was?.[column.name])} after={show(column, is?.[column.name])} />
            </span>
          ))}
        </Entry>
      ))}
      {entries.length > MOST_LINES && (
        <Entry label={field.label} path={path} onWhy={onWhy}>
          and {plural(entries.length - MOST_LINES, "more line")}
        </Entry>
      )}
    </>
  );
}

interface ChangesProps {
  title: string;
  model: string | null;
  before: Values;
  after: Values;
  onWhy?: (path: string) => void;
}

/** Each field of `after` beside what it was. */
export function Changes({ title, model, before, after, onWhy }: ChangesProps) {
  const shape = useShape(model);
  const { $hidden: hidden = null, ...values } = after;
  const changes = Object.entries(values).flatMap(([name, value]): Omit<ChangeProps, "onWhy">[] => {
    const of = (path: string, was: Value | undefined, is: Value) => ({
      path,
      before: was ?? null,
      after: is,
      field: shape?.fields.find((field) => field.name === path),
    });
    const earlier = before[name] ?? null;
    if (!isRecord(value) || !shape?.fields.some((field) => field.name.startsWith(`${name}.`)))
      return [of(name, earlier, value)];
    return Object.entries(value).map(([key, custom]) =>
      of(`${name}.${key}`, isRecord(earlier) ? earlier[key] : null, custom),
    );
  });
  // The record's own fields say what the run did; lines can fill the chat.
  changes.sort((a, b) => Number(a.field?.kind === "one-to-many") - Number(b.field?.kind === "one-to-many"));
  if (changes.length === 0 && isEmpty(hidden)) return null;
  return (
    <section className={styles.group}>
      <h4>{title}</h4>
      <dl className={styles.changes}>
        {changes.map(({ field, ...change }) =>
          field?.kind === "one-to-many" ? (
            <LineChanges key={change.path} field={field} {...change} onWhy={onWhy} />
          ) : (
            <Entry key={change.path} label={field?.label ?? change.path} path={change.path} onWhy={onWhy}>
              <Transition before={show(field, change.before)} after={show(field, change.after)} />
            </Entry>
          ),
        )}
      </dl>
      {Array.isArray(hidden) && <p className="muted small">Hidden from this user: {hidden.join(", ")}.</p>}
    </section>
  );
}

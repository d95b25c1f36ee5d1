import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useAction, useRead, type CallError, type FieldShape, type ModelShape } from "@/api";
import {
  Button,
  EmptyState,
  ErrorNotice,
  IconButton,
  Loaded,
  Pane,
  Row,
  SearchInput,
  Stack,
  toast,
} from "@/components";
import { navigate, useCommands } from "@/shell";
import styles from "./Data.module.css";
import { useEdits } from "./edits";
import { FieldRow } from "./FieldRow";
import { Lines } from "./Lines";
import { isEmpty, recordName, recordsIn, referenceTo, valueOf, type Value, type Values } from "@/records";

/** A model with more fields than this hides its empty ones, and offers a search. */
const MANY_FIELDS = 24;

interface RecordPanelProps {
  model: string;
  /** None for a new record. */
  id: number | undefined;
  preset: Values | undefined;
}

export function RecordPanel({ model, id, preset = {} }: RecordPanelProps) {
  const record = useRead("records/open", id ? { model, id } : null);
  const subclass = record.data?._model;
  const shape = useRead(
    "records/shape",
    { model: typeof subclass === "string" ? subclass : model },
    { refreshOn: ["reloaded"] },
  );
  if (record.error?.code === "not_found") {
    return (
      <EmptyState title="This record is not in the store">If it was just deleted, Undo brings it back.</EmptyState>
    );
  }
  return (
    <Loaded query={shape}>
      {(loaded) =>
        id ? (
          <Loaded query={record}>
            {(stored) => <Editor model={model} shape={loaded} id={id} stored={stored} preset={{}} />}
          </Loaded>
        ) : (
          <Editor model={model} shape={loaded} id={id} stored={{ ...loaded.defaults, ...preset }} preset={preset} />
        )
      }
    </Loaded>
  );
}

function fieldProblems(error: CallError | null, model: string): Map<string, string> {
  const details = error?.details as { model?: string; fields?: { field: string; message: string }[] } | undefined;
  const problems = details?.model === model ? (details.fields ?? []) : [];
  return new Map(problems.map(({ field, message }) => [field, message.replace(`\`${field}\``, "This")]));
}

function Editor({ model, shape, id, stored, preset }: RecordPanelProps & { shape: ModelShape; stored: Values }) {
  const [edits, setEdits] = useEdits(model, id);
  const [text, setText] = useState("");
  const [showEmpty, setShowEmpty] = useState(!id);

  function saved(record: Values) {
    setEdits(undefined);
    if (!id) navigate("data", { model, id: Number(record.id) });
    toast.success(`${shape.name} ${String(record.id)} was saved.`);
  }
  const create = useAction("records/create", { onSuccess: saved, quiet: true });
  const update = useAction("records/update", { onSuccess: saved, quiet: true });
  const remove = useAction("records/delete", {
    onSuccess: () => {
      setEdits(undefined);
      navigate("data", { model });
      toast.success(`${shape.name} ${id} was deleted. Undo brings it back.`);
    },
  });
  const saving = id ? update : create;
  const canSave = !id || !!edits;
  const save = () =>
    id ? update.mutate({ model, id, values: edits ?? {} }) : create.mutate({ model, values: { ...preset, ...edits } });
  function discard() {
    setEdits(undefined);
    saving.reset();
    if (edits) toast("Discarded the edits", { action: { label: "Undo", onClick: () => setEdits(edits) } });
    if (!id) navigate("data", { model });
  }
  // The version is that of the first edit, so that a change made since is not overwritten.
  const edit = (field: FieldShape, value: Value) =>
    setEdits({ ...(id && { version: stored.version ?? null }), ...edits, [field.name]: value });
  useCommands("Data", [{ title: "Save the record", shortcut: "Mod+S", disabled: !canSave, run: save }]);

  const problems = fieldProblems(saving.error, shape.full_name);
  const isEdited = (field: FieldShape) => !!edits && field.name in edits;
  const current = (field: FieldShape) => (isEdited(field) ? (edits?.[field.name] ?? null) : valueOf(stored, field));
  const isLarge = shape.fields.length > MANY_FIELDS;
  const matches = (field: FieldShape) =>
    `${field.name} ${field.label}`.toLowerCase().includes(text.trim().toLowerCase());
  const isTelling = (field: FieldShape) =>
    isEdited(field) ||
    problems.has(field.name) ||
    field.required ||
    (!isEmpty(current(field)) && current(field) !== false);
  const offered = shape.fields.filter((field) => id || (!field.readonly && field.kind !== "one-to-many"));
  const shown = offered
    .filter((field) =>
      text ? matches(field) : isTelling(field) || ((showEmpty || !isLarge) && !field.implicit) || (showEmpty && !!id),
    )
    .toSorted((a, b) => Number(a.implicit) - Number(b.implicit));

  return (
    <Pane
      padded
      title={
        <>
          {id ? (recordName(shape, stored) ?? shape.name) : `New ${shape.name}`}{" "}
          {id && <span className="muted">#{id}</span>}
        </>
      }
      actions={
        id &&
        shape.can_delete && (
          <IconButton small label="Delete the record" icon={Trash2} onClick={() => remove.mutate({ model, id })} />
        )
      }
      toolbar={isLarge && <SearchInput label="Find a field" value={text} onChange={setText} />}
      footer={
        canSave && (
          <Stack className={styles.saveBar}>
            <ErrorNotice error={saving.error} />
            <Row>
              <span className="muted small grow">No form rule runs here.</span>
              <Button onClick={discard}>Discard</Button>
              <Button variant="primary" busy={saving.isPending} onClick={save}>
                Save
              </Button>
            </Row>
          </Stack>
        )
      }
    >
      <div className={styles.fields}>
        {shown.map((field) =>
          field.kind === "one-to-many" ? (
            <Lines
              key={field.name}
              field={field}
              lines={recordsIn(stored[field.name])}
              parent={referenceTo(shape, stored)}
              editable={shape.can_update}
            />
          ) : (
            <FieldRow
              key={field.name}
              field={field}
              value={current(field)}
              edited={isEdited(field)}
              problem={problems.get(field.name)}
              onChange={field.readonly || (id && !shape.can_update) ? undefined : (value) => edit(field, value)}
            />
          ),
        )}
        {id && !text && shown.length < offered.length && (
          <Button variant="link" className={styles.more} onClick={() => setShowEmpty(true)}>
            Show {offered.length - shown.length} more, all empty
          </Button>
        )}
      </div>
    </Pane>
  );
}

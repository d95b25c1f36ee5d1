import clsx from "clsx";
import { ArrowUpRight, X } from "lucide-react";
import { useState } from "react";
import { useDebounced, useRead } from "@/api";
import { Button, Checkbox, IconButton, Picker, Row, Select, Stack, TextArea, TextInput } from "@/components";
import { navigate } from "@/shell";
import styles from "./Control.module.css";
import {
  EXAMPLES,
  isNumeric,
  recordsIn,
  referenceName,
  referenceTo,
  shownValue,
  type Value,
  type Values,
  type ValueType,
} from "./values";

interface ControlProps {
  field: ValueType;
  value: Value;
  onChange: (value: Value) => void;
}

export function Control({ field, value, onChange }: ControlProps) {
  const named = { "aria-label": field.label };
  if (field.kind === "boolean") return <Checkbox {...named} value={value === true} onChange={onChange} />;
  if (field.target && field.kind === "many-to-many")
    return <Members {...{ field, value, onChange }} target={field.target} />;
  if (field.target) return <Reference {...{ field, value, onChange }} target={field.target} />;
  if (typeof value === "object" && value !== null)
    return <span className={styles.fixed}>{shownValue(field, value)}</span>;

  const text = String(value ?? "");
  const change = (next: string) => onChange(next === "" ? null : next);
  if (field.choices.length > 0) {
    const others = [...new Set(["", text])].filter((other) => field.choices.every((choice) => choice.value !== other));
    const options = [...others.map((other) => ({ value: other, label: other })), ...field.choices];
    return <Select {...named} value={text} options={options} onChange={change} />;
  }
  if (field.large) return <TextArea {...named} value={text} onChange={change} />;
  return (
    <TextInput
      {...named}
      className={clsx(isNumeric(field) && styles.figure)}
      placeholder={EXAMPLES[field.kind]}
      value={text}
      onChange={change}
    />
  );
}

function Reference({ field, target, value, onChange }: ControlProps & { target: string }) {
  const [reference] = recordsIn(value);
  return (
    <Row gap={1}>
      <RecordPicker label={field.label} model={target} chosen={reference} onChange={onChange} />
      {reference && (
        <IconButton
          small
          label={`Open ${referenceName(reference)}`}
          icon={ArrowUpRight}
          onClick={() => navigate("data", { model: target, id: Number(reference.id) })}
        />
      )}
    </Row>
  );
}

function Members({ field, target, value, onChange }: ControlProps & { target: string }) {
  const members = recordsIn(value);
  const without = (member: Values) => members.filter(({ id }) => id !== member.id);
  return (
    <Stack gap={1}>
      {members.map((member) => (
        <Row key={String(member.id)} gap={1}>
          <span className="truncate grow">
            <Button variant="link" onClick={() => navigate("data", { model: target, id: Number(member.id) })}>
              {referenceName(member)}
            </Button>
          </span>
          <IconButton
            small
            label={`Remove ${referenceName(member)}`}
            icon={X}
            onClick={() => onChange(without(member))}
          />
        </Row>
      ))}
      <RecordPicker
        label={field.label}
        model={target}
        placeholder="Add…"
        onChange={(added) => added && onChange([...without(added), added])}
      />
    </Stack>
  );
}

interface RecordPickerProps {
  label: string;
  model: string;
  chosen?: Values;
  placeholder?: string;
  onChange: (reference: Values | null) => void;
}

/** It asks for nothing until it is opened: a record may have a hundred of them. */
function RecordPicker({ label, model, chosen, placeholder = "None", onChange }: RecordPickerProps) {
  const [typed, setTyped] = useState<string>();
  const text = useDebounced(typed);
  const shape = useRead("records/shape", typed === undefined ? null : { model }, { refreshOn: ["reloaded"] }).data;
  const found = useRead("records/browse", text === undefined ? null : { model, text }, { keepPrevious: true }).data;
  const references = shape && found ? found.records.map((record) => referenceTo(shape, record)) : [];
  return (
    <Picker
      label={label}
      className={styles.picker}
      placeholder={placeholder}
      value={chosen && String(chosen.id)}
      valueLabel={chosen && referenceName(chosen)}
      options={references.map((reference) => ({
        value: String(reference.id),
        label: referenceName(reference),
        detail: `#${String(reference.id)}`,
      }))}
      onSearch={setTyped}
      onClose={() => setTyped(undefined)}
      onChange={(id) => onChange(references.find((reference) => String(reference.id) === id) ?? null)}
      onClear={() => onChange(null)}
    />
  );
}

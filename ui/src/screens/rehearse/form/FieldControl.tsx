import clsx from "clsx";
import { X } from "lucide-react";
import { useRef, useState, type KeyboardEvent } from "react";
import { useStore } from "zustand";
import type { FormChoice, JsonValue, LaidField } from "@/api";
import { Checkbox, Picker, Select, sentence, TextArea, TextInput } from "@/components";
import { EXAMPLES, isRecord, recordsIn, type Values } from "@/records";
import styles from "./Form.module.css";
import type { LiveForm } from "./LiveForm";
import { isFigure, ownerOf, pathOf, textOf } from "./screen";

interface ControlProps {
  form: LiveForm;
  node: string;
  field: LaidField;
  /** Enter then leaves the row, and Escape discards it. */
  inRow?: boolean;
}

/** Text is sent when its field is left, and a choice at once. */
export function FieldControl({ form, node, field, inRow }: ControlProps) {
  const path = pathOf(node, field.key);
  const entry = useStore(form.store, ({ entries }) => entries[path]);
  const value = entry ? entry.value : field.value;
  const shared = {
    "aria-label": field.label,
    "aria-invalid": !!(entry?.problem ?? field.error),
    "aria-required": field.required,
    onFocus: () => form.focus(node),
  };
  function choose(chosen: JsonValue) {
    form.type(node, field, chosen);
    form.leave();
  }

  if (field.kind === "boolean") return <Checkbox aria-label={field.label} value={value === true} onChange={choose} />;
  if (field.target) return <References {...{ form, node, field }} held={recordsIn(value)} onChange={choose} />;
  if (field.options.length > 0) {
    const held = String(value ?? "");
    const own = field.options.map((option) => ({ value: String(option.value), label: option.label }));
    const others = [...new Set(["", held])].filter((other) => own.every((option) => option.value !== other));
    const options = [...others.map((other) => ({ value: other, label: other })), ...own];
    const named = (text: string) => field.options.find((option) => String(option.value) === text)?.value ?? text;
    return <Select {...shared} value={held} options={options} onChange={(text) => choose(named(text))} />;
  }

  const isLarge = field.large && !inRow;
  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape" && entry) form.revert(path);
    else if (event.key === "Escape" && inRow) form.act({ do: "discard" });
    else if (event.key === "Enter" && inRow) form.act({ do: "enter", node: ownerOf(node) });
    else if (event.key === "Enter" && !isLarge) form.leave();
  }
  const Text = isLarge ? TextArea : TextInput;
  return (
    <Text
      {...shared}
      className={clsx(isFigure(field) && styles.figure)}
      placeholder={EXAMPLES[field.kind]}
      data-typing={!!entry}
      value={entry ? String(entry.value) : textOf(field, value)}
      onChange={(text) => form.type(node, field, text)}
      onBlur={() => form.leave()}
      onKeyDown={onKeyDown}
    />
  );
}

interface ReferencesProps extends ControlProps {
  held: Values[];
  onChange: (value: JsonValue) => void;
}

/** One record, or the members of a many-to-many, from among those that the field's domain allows. */
function References({ form, node, field, held, onChange }: ReferencesProps) {
  const [found, setFound] = useState<FormChoice[] | string>();
  const asked = useRef(0);
  const isMany = field.kind.endsWith("to-many");
  const offered = (Array.isArray(found) ? found : [])
    .map(({ value, label }) => ({ id: isRecord(value) ? (value.id ?? null) : null, label }))
    .filter(({ id }) => !isMany || held.every((member) => member.id !== id));

  function search(text: string) {
    const turn = ++asked.current;
    if (!text) setFound(undefined);
    form
      .choices(node, field.key, text, () => turn === asked.current)
      .then(
        (choices) => choices && setFound(choices),
        (error: Error) => setFound(sentence(error.message)),
      );
  }
  function pick(id: string) {
    const chosen = offered.find((each) => String(each.id) === id);
    if (chosen) onChange(isMany ? [...held, chosen] : chosen);
  }
  const one = isMany ? undefined : held[0];
  const picker = (
    <Picker
      label={field.label}
      className={clsx(isMany && styles.adder)}
      placeholder={isMany ? "Add…" : "None"}
      value={one && String(one.id)}
      valueLabel={one && String(one.label)}
      options={offered.map(({ id, label }) => ({ value: String(id), label }))}
      empty={Array.isArray(found) ? undefined : (found ?? "Searching…")}
      onSearch={search}
      onChange={pick}
      onClear={() => onChange(null)}
    />
  );
  if (!isMany) return picker;
  return (
    <div className={styles.members}>
      {held.map((member) => (
        <span key={String(member.id)} className={styles.member} title={String(member.label)}>
          <span className="truncate">{String(member.label)}</span>
          <button
            type="button"
            aria-label={`Remove ${String(member.label)}`}
            onClick={() => onChange(held.filter((other) => other !== member))}
          >
            <X aria-hidden />
          </button>
        </span>
      ))}
      {picker}
    </div>
  );
}

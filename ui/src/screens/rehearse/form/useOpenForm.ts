import { useMemo, useState } from "react";
import { useRead, type ListedProcedure, type RunOpenForm } from "@/api";
import { recordName, type Values } from "@/screens/data/values";
import { fullName } from "../naming";
import { editsOf } from "./draft";

interface Held {
  /** The record as the form read it. */
  base: Values;
  draft: Values;
}

export type OpenForm = ReturnType<typeof useOpenForm>;

/**
 * The form beside the chat. It follows the store until it is edited or held; from then on it keeps what it read, as a
 * browser's does, and can go stale. Each record keeps its own edits while another is shown.
 */
export function useOpenForm(procedure: ListedProcedure | undefined, id: number | undefined) {
  const model = procedure?.model;
  const isOpen = !!model && (procedure.new || id !== undefined);
  const [held, setHeld] = useState<Record<string, Held | undefined>>({});
  const shape = useRead("records/shape", model ? { model } : null, { refreshOn: ["reloaded"] });
  const stored = useRead("records/open", model && id !== undefined ? { model, id } : null);
  const loaded = useRead("rehearsal/load", isOpen ? { procedure: fullName(procedure), id } : null);

  const key = `${model}#${id}`;
  const [read, hooks] = [id === undefined ? shape.data?.defaults : stored.data, loaded.data];
  const live = useMemo(() => read && hooks && { ...read, ...hooks.values }, [read, hooks]);
  const base = held[key]?.base ?? live;
  const record = held[key]?.draft ?? live;
  const edits = base && record && base !== record ? editsOf(base, record) : {};
  const version = typeof base?.version === "number" ? base.version : undefined;
  const edit = (draft: Values) => base && setHeld((all) => ({ ...all, [key]: { base, draft } }));

  return {
    record,
    edits,
    error: shape.error ?? stored.error ?? loaded.error,
    hooks,
    name:
      (shape.data && stored.data && recordName(shape.data, stored.data)) ?? (id === undefined ? undefined : `#${id}`),
    isStale: !!live && live.version !== base?.version,
    /** What a run starts from. */
    opened: held[key] && ({ values: edits, version } satisfies RunOpenForm),
    edit,
    hold: () => record && edit(record),
    refresh: () => setHeld((all) => ({ ...all, [key]: undefined })),
  };
}

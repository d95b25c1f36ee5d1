import { useActor } from "@/api";
import type { Values } from "@/records";
import { inputsOfKind, setInput, useUnsavedInput } from "@/unsaved";

/** The acting user's unsaved values of a record. They outlast a visit to another record, user or screen. */
export function useEdits(model: string, id: number | undefined) {
  return useUnsavedInput<Values>(`record ${model}#${id ?? "new"} ${useActor()}`);
}

export function countEditedRecords(): number {
  return inputsOfKind("record").length;
}

export function countTypedInputs(): number {
  return inputsOfKind("inputs").length;
}

/** After a reset, the ids that these hold may be those of other records and rooms. */
export function discardAllEdits() {
  for (const [key] of ["record", "inputs", "line"].flatMap(inputsOfKind)) setInput(key, undefined);
}

import { create } from "zustand";
import type { Values } from "@/records";

/** The unsaved values of each record, by `Model#id`. They outlast a visit to another record or screen. */
export const useEdits = create<Record<string, Values | undefined>>(() => ({}));

export function setEdits(record: string, edits: Values | undefined) {
  useEdits.setState({ [record]: edits });
}

export function discardAllEdits() {
  useEdits.setState({}, true);
}

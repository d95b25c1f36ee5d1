import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { create } from "zustand";

/** The line that the cursor is on in each file, for what is shown beside the editor. */
export const useCursorLines = create<Record<string, number | undefined>>(() => ({}));

export function reportCursorLine(file: string): Extension {
  return EditorView.updateListener.of(({ state }) => {
    const { number } = state.doc.lineAt(state.selection.main.head);
    if (useCursorLines.getState()[file] !== number) useCursorLines.setState({ [file]: number });
  });
}

import { setDiagnostics, type Action, type Diagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Fix, Problem } from "@/api";
import { rangeOf } from "./positions";

/** `checked` is the text in which the fix was found: once that has changed, its place may have too. */
function fixAction(fix: Fix, checked: Text): Action {
  return {
    name: fix.title,
    apply(view) {
      if (!view.state.doc.eq(checked)) return;
      view.dispatch({ changes: { ...rangeOf(checked, fix.location), insert: fix.replacement } });
      view.focus();
    },
  };
}

/** Underlines the problems of the text that `view` now holds. */
export function showProblems(view: EditorView, problems: readonly Problem[]) {
  const { doc } = view.state;
  const diagnostics = problems.map((problem): Diagnostic => ({
    ...rangeOf(doc, problem),
    severity: problem.severity,
    message: [problem.message, problem.help].filter(Boolean).join("\n"),
    actions: problem.fixes.map((fix) => fixAction(fix, doc)),
  }));
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, type DecorationSet, type ViewUpdate } from "@codemirror/view";

function indents({ state, viewport }: EditorView): DecorationSet {
  const marks = new RangeSetBuilder<Decoration>();
  const last = state.doc.lineAt(viewport.to).number;
  for (let number = state.doc.lineAt(viewport.from).number; number <= last; number++) {
    const { from, text } = state.doc.line(number);
    const depth = /^ *(?:- )?/.exec(text)?.[0].length ?? 0;
    if (depth > 0) marks.add(from, from, Decoration.line({ attributes: { style: `--hang: ${depth + 2}ch` } }));
  }
  return marks.finish();
}

/** The rest of a wrapped line stays under its start, since in YAML the left edge carries meaning. */
export const hangingIndent = ViewPlugin.define(
  (view) => ({
    decorations: indents(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.decorations = indents(update.view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

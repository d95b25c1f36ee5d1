import {
  acceptCompletion,
  autocompletion,
  startCompletion,
  type Completion,
  type CompletionSource,
} from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { call, showError, type EditorWord } from "@/api";
import { baseName, openSource } from "@/components";
import { shortcutLabel } from "@/shell";
import { positionAt, rangeOf } from "./positions";

function cursorParams(file: string, state: EditorState, offset: number) {
  return { file, text: state.doc.toString(), ...positionAt(state.doc, offset) };
}

function toCompletion(word: EditorWord): Completion {
  return {
    label: word.text,
    detail: word.detail,
    info: word.explanation.join("\n") || undefined,
    apply(view, _, from, to) {
      const insert = word.text + word.suffix;
      view.dispatch({
        changes: { from, to, insert },
        selection: { anchor: from + insert.length },
        userEvent: "input.complete",
      });
      if (word.suffix) startCompletion(view);
    },
  };
}

function completions(file: string): CompletionSource {
  return async (context) => {
    const { typed, words } = await call("editor/complete", cursorParams(file, context.state, context.pos));
    // Unasked, the list must not stand between a finished word, or an empty line, and Enter.
    const isWanted = context.explicit || (typed ? words[0]?.text !== typed : context.matchBefore(/[.[]/));
    if (!isWanted) return null;
    return {
      from: context.pos - typed.length,
      options: words.map(toCompletion),
      filter: false,
      getMatch({ label }) {
        const start = label.toLowerCase().indexOf(typed.toLowerCase());
        return start < 0 ? [] : [start, start + typed.length];
      },
    };
  };
}

function explanation({ text, detail, explanation, definition }: EditorWord): HTMLElement {
  const element = (tag: string, textContent: string, className = "") =>
    Object.assign(document.createElement(tag), { textContent, className });
  const heading = element("div", "");
  heading.append(element("strong", text, "mono"), " ", element("span", detail, "muted"));
  const box = element("div", "", "cm-explanation");
  box.append(heading, ...explanation.map((line) => element("div", line, "small")));
  if (definition) {
    const place = `${baseName(definition.file)}:${definition.line}`;
    box.append(element("div", `F12 or ${shortcutLabel("Mod")}+click opens ${place}`, "muted small"));
  }
  return box;
}

/** Completion, hover and go to definition, all answered by the workbench. */
export function assist(file: string): Extension {
  const explain = (view: EditorView, offset: number) => call("editor/explain", cursorParams(file, view.state, offset));
  function goToDefinition(view: EditorView, offset: number) {
    explain(view, offset).then((found) => found?.word.definition && openSource(found.word.definition), showError);
    return true;
  }
  return [
    autocompletion({ override: [completions(file)], icons: false }),
    hoverTooltip(async (view, offset) => {
      const found = await explain(view, offset);
      if (!found) return null;
      const { from, to } = rangeOf(view.state.doc, found.at);
      return { pos: from, end: to, create: () => ({ dom: explanation(found.word) }) };
    }),
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      { key: "F12", run: (view) => goToDefinition(view, view.state.selection.main.head) },
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        return offset !== null && goToDefinition(view, offset);
      },
    }),
  ];
}

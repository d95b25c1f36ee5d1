import type { EditorState, Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { call, showError, type EditorWord, type Location } from "@/api";
import { baseName } from "@/components/format";
import { shortcutLabel } from "@/shell/shortcuts";
import { positionAt, rangeOf } from "./positions";

export function cursorParams(file: string, state: EditorState, offset: number) {
  return { file, text: state.doc.toString(), ...positionAt(state.doc, offset) };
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

/** Hover and go to definition. `open` is given the definition, and the word that led to it. */
export function definitions(file: string, open: (at: Location, from: Location) => void): Extension {
  const explain = (view: EditorView, offset: number) => call("editor/explain", cursorParams(file, view.state, offset));
  function goToDefinition(view: EditorView, offset: number) {
    explain(view, offset).then((found) => found?.word.definition && open(found.word.definition, found.at), showError);
    return true;
  }
  return [
    hoverTooltip(async (view, offset) => {
      const found = await explain(view, offset);
      if (!found) return null;
      const { from, to } = rangeOf(view.state.doc, found.at);
      return { pos: from, end: to, create: () => ({ dom: explanation(found.word) }) };
    }),
    keymap.of([{ key: "F12", run: (view) => goToDefinition(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        return offset !== null && goToDefinition(view, offset);
      },
    }),
  ];
}

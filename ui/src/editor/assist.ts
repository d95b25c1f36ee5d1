import {
  acceptCompletion,
  autocompletion,
  startCompletion,
  type Completion,
  type CompletionSource,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { call, type EditorWord } from "@/api";
import { openSource } from "@/components";
import { cursorParams, definitions } from "./definitions";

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
    // Unless it was asked for, the list must not capture Enter after a finished word or on an empty line.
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

/** Completion, hover and go to definition, all answered by the workbench. */
export function assist(file: string): Extension {
  return [
    autocompletion({ override: [completions(file)], icons: false }),
    keymap.of([{ key: "Tab", run: acceptCompletion }]),
    definitions(file, openSource),
  ];
}

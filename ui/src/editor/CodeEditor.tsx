import { diff } from "@codemirror/merge";
import { Annotation, EditorState, StateEffect, Transaction, type Extension } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { useEffect, useEffectEvent, useRef } from "react";
import type { Location, Problem } from "@/api";
import { rangeOf } from "./positions";
import { showProblems } from "./problems";
import { codeSetup, editing } from "./setup";

interface CodeEditorProps {
  /** Its accessible name. */
  label: string;
  /** A file's name or a bare extension, which picks the language. Each file keeps its own cursor and undo history. */
  file: string;
  value: string;
  /** The saved text that `value` was edited from. What changes along with it is not the user's, so Undo leaves it. */
  base?: string;
  onChange: (text: string) => void;
  /** Those of `value`. Leave them undefined while they are being found, and the old ones follow the typing. */
  problems?: readonly Problem[];
  /** Selected and scrolled to whenever it is a new object. */
  reveal?: Location;
  /** Must keep its identity between renders. */
  extensions?: Extension;
  /** Fills its pane, instead of being a box that grows with its text. */
  fill?: boolean;
  autoFocus?: boolean;
}

type LeftEditors = Map<string, { state: EditorState; scroll: StateEffect<unknown>; base: string | undefined }>;

const leftFiles: LeftEditors = new Map();
const fromOutside = Annotation.define<boolean>();

/** Changes only what differs, so that the cursor and the underlines stay where they are. */
function replaceText(view: EditorView, text: string, isUndoable: boolean) {
  const changes = diff(view.state.doc.toString(), text, { timeout: 50 }).map((change) => ({
    from: change.fromA,
    to: change.toA,
    insert: text.slice(change.fromB, change.toB),
  }));
  const annotations = [fromOutside.of(true), Transaction.addToHistory.of(isUndoable)];
  if (changes.length > 0) view.dispatch({ changes, annotations });
}

export function CodeEditor(props: CodeEditorProps) {
  const { label, file, value, base, onChange, problems, reveal, extensions, fill, autoFocus } = props;
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const own = useRef<LeftEditors>(new Map());
  const revealed = useRef<Location>(undefined);
  const shownBase = useRef(base);
  const report = useEffectEvent(onChange);
  const currentValue = useEffectEvent(() => value);

  useEffect(() => {
    const states = file.includes(".") ? leftFiles : own.current;
    const all = [
      codeSetup(file, label),
      lineNumbers(),
      extensions ?? [],
      editing,
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((change) => change.annotation(fromOutside))) report(state.doc.toString());
      }),
    ];
    const earlier = states.get(file);
    if (earlier) shownBase.current = earlier.base;
    const created = new EditorView({
      parent: parent.current ?? undefined,
      scrollTo: earlier?.scroll,
      state:
        earlier?.state.update({ effects: StateEffect.reconfigure.of(all) }).state ??
        EditorState.create({ doc: currentValue(), extensions: all }),
    });
    view.current = created;
    return () => {
      states.set(file, { state: created.state, scroll: created.scrollSnapshot(), base: shownBase.current });
      created.destroy();
    };
  }, [file, label, extensions]);

  useEffect(() => {
    if (autoFocus) view.current?.focus();
  }, [autoFocus]);

  useEffect(() => {
    if (view.current) replaceText(view.current, value.replace(/\r\n?/g, "\n"), base === shownBase.current);
    shownBase.current = base;
  }, [file, value, base]);

  useEffect(() => {
    if (view.current && problems) showProblems(view.current, problems);
  }, [file, problems, extensions]);

  useEffect(() => {
    if (!view.current || !reveal || reveal === revealed.current) return;
    revealed.current = reveal;
    const { from, to } = rangeOf(view.current.state.doc, reveal);
    view.current.dispatch({
      selection: { anchor: from, head: reveal.end_line === reveal.line ? to : from },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    view.current.focus();
  }, [reveal]);

  return <div ref={parent} className={fill ? "code code-fill" : "code code-boxed"} />;
}

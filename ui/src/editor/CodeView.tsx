import { unifiedMergeView } from "@codemirror/merge";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { Decoration, EditorView, lineNumbers } from "@codemirror/view";
import { useEffect, useMemo, useRef } from "react";
import type { Location } from "@/api";
import { definitions } from "./definitions";
import { rangeOf } from "./positions";
import { codeSetup, readOnly } from "./setup";

interface ViewProps {
  /** A file's name or a bare extension (`yaml`, `xml`, `json`, `groovy`, `java`, `md`), which picks the language. */
  file: string;
  /** Fills its pane, instead of being a box as tall as its text. */
  fill?: boolean;
}

/** A place in Java that ran is a line, with no columns. */
function mark(doc: Text, { from, to }: { from: number; to: number }) {
  return to > from
    ? Decoration.mark({ class: "cm-marked" }).range(from, to)
    : Decoration.line({ class: "cm-marked" }).range(doc.lineAt(from).from);
}

function ReadOnlyView({
  file,
  fill,
  text,
  extension,
  at,
}: ViewProps & { text: string; extension: Extension; at?: Location }) {
  const parent = useRef<HTMLDivElement>(null);
  const { line, column = 1, end_line = 1, end_column = 1 } = at ?? {};
  useEffect(() => {
    const doc = EditorState.create({ doc: text }).doc;
    const range = line === undefined ? undefined : rangeOf(doc, { line, column, end_line, end_column });
    const marks = range ? mark(doc, range) : [];
    const view = new EditorView({
      doc,
      parent: parent.current ?? undefined,
      extensions: [codeSetup(file, file), readOnly, extension, EditorView.decorations.of(Decoration.set(marks))],
      scrollTo: range && EditorView.scrollIntoView(range.from, { y: "start", yMargin: 46 }),
    });
    return () => view.destroy();
  }, [file, text, extension, line, column, end_line, end_column]);
  return <div ref={parent} className={fill ? "code code-fill" : "code code-boxed"} />;
}

interface CodeViewProps extends ViewProps {
  text: string;
  /** Marked and scrolled to. */
  at?: Location;
  /** Numbers the lines from here. */
  firstLine?: number;
  /** Makes its names lead to their definitions. The text must be the whole file. */
  onDefinition?: (at: Location, from: Location) => void;
}

export function CodeView({ firstLine, onDefinition, ...rest }: CodeViewProps) {
  const extension = useMemo(
    () => [
      firstLine === undefined ? [] : lineNumbers({ formatNumber: (line) => String(line + firstLine - 1) }),
      onDefinition ? definitions(rest.file, onDefinition) : [],
    ],
    [firstLine, onDefinition, rest.file],
  );
  return <ReadOnlyView {...rest} extension={extension} />;
}

/** What would change in a file, with the unchanged stretches folded. */
export function Diff({ before, after, ...rest }: ViewProps & { before: string; after: string }) {
  const merge = useMemo(
    () => [
      lineNumbers(),
      unifiedMergeView({ original: before, mergeControls: false, collapseUnchanged: { margin: 3 } }),
    ],
    [before],
  );
  return <ReadOnlyView {...rest} text={after} extension={merge} />;
}

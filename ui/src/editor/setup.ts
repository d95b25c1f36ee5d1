import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { markdown } from "@codemirror/lang-markdown";
import { xml } from "@codemirror/lang-xml";
import { yaml, yamlFrontmatter } from "@codemirror/lang-yaml";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { java } from "@codemirror/legacy-modes/mode/clike";
import { groovy } from "@codemirror/legacy-modes/mode/groovy";
import { lintKeymap } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, highlightActiveLineGutter, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import "./editor.css";
import { hangingIndent } from "./hangingIndent";

const groovyLanguage = StreamLanguage.define(groovy);
const javaLanguage = StreamLanguage.define(java);

const LANGUAGES: Record<string, () => Extension> = {
  yaml,
  yml: yaml,
  json,
  xml,
  md: () => yamlFrontmatter({ content: markdown() }),
  groovy: () => groovyLanguage,
  java: () => javaLanguage,
};

const highlighting = HighlightStyle.define([
  { tag: [tags.propertyName, tags.definition(tags.propertyName), tags.tagName], color: "var(--code-key)" },
  { tag: [tags.string, tags.attributeValue, tags.monospace], color: "var(--code-string)" },
  { tag: [tags.literal, tags.atom, tags.attributeName, tags.typeName, tags.link], color: "var(--code-literal)" },
  { tag: [tags.keyword, tags.labelName], color: "var(--code-keyword)" },
  { tag: [tags.comment, tags.meta, tags.punctuation, tags.processingInstruction], color: "var(--code-comment)" },
  { tag: tags.heading, color: "var(--code-key)", fontWeight: "700" },
  { tag: tags.strong, fontWeight: "700" },
]);

/** What every view of code has. `file` is a file's name or a bare extension, and picks the language. */
export function codeSetup(file: string, label: string): Extension {
  const extension = file.slice(file.lastIndexOf(".") + 1).toLowerCase();
  return [
    LANGUAGES[extension]?.() ?? [],
    syntaxHighlighting(highlighting),
    // Java's long chains of calls have no space to wrap at.
    extension === "java" ? [] : [EditorView.lineWrapping, hangingIndent],
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    search({ top: true }),
    keymap.of(searchKeymap),
  ];
}

export const readOnly: Extension = [EditorState.readOnly.of(true), EditorView.editable.of(false)];

export const editing: Extension = [
  history(),
  drawSelection(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...lintKeymap, indentWithTab]),
];

import { Text } from "@codemirror/state";
import { FileX, Save, Undo2 } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import type { FileText, Fix, Location } from "@/api";
import {
  Badge,
  Button,
  CodeEditor,
  CodeView,
  EmptyState,
  ErrorNotice,
  IconButton,
  Loaded,
  Message,
  Notice,
  openSource,
  Pane,
  plural,
  ProblemList,
  Row,
  sentence,
  ToneIcon,
} from "@/components";
import { shortcutLabel, useCommands } from "@/shell";
import { assist } from "./assist";
import { Conflict } from "./Conflict";
import { reportCursorLine } from "./cursorLine";
import styles from "./FileEditor.module.css";
import { rangeOf } from "./positions";
import { useEdit, useFileText, type Edit } from "./useFile";

interface FileEditorProps {
  /** Named from the workspace. */
  file: string;
  /** Selected and scrolled to whenever it is a new object. */
  at?: Location;
  /** More controls for its title bar. */
  actions?: ReactNode;
}

/** A Pane that edits one file of the workspace, with its problems as it is typed and a draft that is never lost. */
export function FileEditor({ file, at, actions }: FileEditorProps) {
  const { disk, draft } = useFileText(file);
  if (disk.data?.editable && (disk.data.exists || draft)) {
    return <Editing file={file} disk={disk.data} at={at} actions={actions} />;
  }
  return (
    <Pane title={<FileName file={file} />} actions={disk.data?.exists && <Badge>Read-only</Badge>}>
      <Loaded query={disk}>
        {({ exists, text }) =>
          exists ? (
            <CodeView fill file={file} text={text} at={at} firstLine={1} onDefinition={openSource} />
          ) : (
            <EmptyState icon={FileX} title="There is no such file">
              It may have been moved or deleted. Choose another.
            </EmptyState>
          )
        }
      </Loaded>
    </Pane>
  );
}

function FileName({ file }: { file: string }) {
  const cut = file.lastIndexOf("/") + 1;
  return (
    <span className={styles.name} title={file}>
      <span className="truncate muted">{file.slice(0, cut)}</span>
      <span>{file.slice(cut)}</span>
    </span>
  );
}

function fixed(text: string, fix: Fix): string {
  const { from, to } = rangeOf(Text.of(text.split("\n")), fix.location);
  return text.slice(0, from) + fix.replacement + text.slice(to);
}

function Refusal({ error }: { error: NonNullable<Edit["refusal"]> }) {
  return (
    <Notice banner tone="danger" title="Not saved. Your draft is kept.">
      {error.code === "mismatch" ? (
        "Fix the errors below, then save again."
      ) : (
        <Message text={sentence(error.message)} />
      )}
    </Notice>
  );
}

function Problems({ edit, onOpen }: { edit: Edit; onOpen: (place: Location) => void }) {
  const errors = edit.problems.filter((problem) => problem.severity === "error").length;
  const warnings = edit.problems.length - errors;
  const counts = [errors > 0 && plural(errors, "error"), warnings > 0 && plural(warnings, "warning")].filter(Boolean);
  return (
    <div className={styles.problems}>
      <Row className={styles.summary} role="status">
        {edit.wasEverChecked ? (
          <>
            <ToneIcon tone={errors ? "danger" : warnings ? "warning" : "success"} />
            {counts.length > 0 ? `${counts.join(", ")} in this file` : "No problems in this file"}
          </>
        ) : edit.checkFailure ? (
          "Not checked"
        ) : (
          "Checking…"
        )}
      </Row>
      <ErrorNotice error={edit.checkFailure} title="This file could not be checked" />
      <ProblemList
        problems={edit.problems}
        onOpen={onOpen}
        onFix={(fix) => edit.isChecked && edit.change(fixed(edit.text, fix))}
      />
    </div>
  );
}

function Editing({ file, disk, at, actions }: FileEditorProps & { disk: FileText }) {
  const edit = useEdit(file, disk);
  const [opened, setOpened] = useState<{ place: Location; instead: Location | undefined }>();
  const reveal = opened && opened.instead === at && opened.place.file === file ? opened.place : at;
  const extensions = useMemo(() => [assist(file), reportCursorLine(file)], [file]);
  const canSave = !edit.isSaved && !edit.isOutdated;

  useCommands("This file", [
    { title: "Save", detail: file, icon: Save, shortcut: "Mod+S", disabled: !canSave, run: edit.save },
    { title: "Discard unsaved edits", detail: file, icon: Undo2, disabled: edit.isSaved, run: edit.discard },
  ]);

  return (
    <Pane
      title={
        <>
          <FileName file={file} />
          {!edit.isSaved && <Badge tone="warning">Unsaved</Badge>}
        </>
      }
      actions={
        <>
          {actions}
          {!edit.isSaved && <IconButton label="Discard unsaved edits" icon={Undo2} onClick={edit.discard} />}
          <Button
            variant={canSave ? "primary" : "default"}
            title={shortcutLabel("Mod+S")}
            disabled={!canSave}
            busy={edit.isSaving}
            onClick={edit.save}
          >
            Save
          </Button>
        </>
      }
    >
      {edit.conflict ? (
        <Conflict file={file} exists={disk.exists} versions={edit.conflict} />
      ) : (
        edit.refusal && <Refusal error={edit.refusal} />
      )}
      <CodeEditor
        fill
        label={file}
        file={file}
        value={edit.text}
        base={edit.base}
        onChange={edit.change}
        problems={edit.isChecked ? edit.problems : undefined}
        reveal={reveal}
        extensions={extensions}
      />
      <Problems edit={edit} onOpen={(place) => setOpened({ place: { ...place }, instead: at })} />
    </Pane>
  );
}

import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { showError, useAction, useDebounced, useRead, type StandInDetail, type StandInKey } from "@/api";
import { Badge, baseName, Button, CodeEditor, CodeView, Dialog, ErrorNotice, Notice, Row, Stack } from "@/components";
import { setAside, useUnsavedInput } from "@/unsaved";
import { GUIDES, shortKey } from "./guides";
import { skipAlways } from "./skipAlways";
import styles from "./StandIns.module.css";
import { StateBadge } from "./StateBadge";

interface StandInDialogProps {
  standIn: StandInKey;
  saveLabel?: string;
  onClose: () => void;
  /** Called once the workspace has reloaded, so that a retry uses the new entry. */
  onSaved?: () => void;
}

/** Edits one entry of stand-ins.yaml, beside the code that it replaces. It always opens on what is saved. */
export function StandInDialog({ standIn: { section, key }, saveLabel = "Save", onClose, onSaved }: StandInDialogProps) {
  const detail = useRead("stand_ins/read", { section, key }, { refreshOn: ["reloaded"] });
  const saved = (detail.data?.state === "skip" ? "" : detail.data?.script) ?? "";
  const [unsaved, setUnsaved] = useUnsavedInput<string>(`stand-in ${section} ${key}`);
  const [isEditing, setEditing] = useState(false);
  const script = isEditing ? (unsaved ?? saved) : saved;
  const abandoned = !isEditing && unsaved !== saved && unsaved?.trim() ? unsaved : undefined;

  function done() {
    onSaved?.();
    onClose();
  }
  const write = useAction("stand_ins/write", {
    quiet: true,
    onSuccess: () => {
      if (isEditing) setUnsaved(undefined);
      done();
    },
  });
  const skip = useMutation({ mutationFn: () => skipAlways({ section, key }), onSuccess: (yes) => yes && done() });

  function discardAbandoned(text: string) {
    const name = `${shortKey(section, key)}.groovy`;
    return setAside({ name, text, title: "Discarded the unsaved version" });
  }
  function edit(text: string) {
    if (abandoned) discardAbandoned(abandoned).catch(showError);
    setEditing(true);
    setUnsaved(text === saved ? undefined : text);
  }

  return (
    <Dialog
      wide
      title={`Stand-in for ${shortKey(section, key)}`}
      description={
        <>
          {GUIDES[section].noun} <code className={styles.key}>{key}</code>
        </>
      }
      onClose={onClose}
      footer={
        <>
          <Button
            className={styles.skip}
            disabled={!detail.data}
            title="Writes skip: every run passes over it, and says so"
            busy={skip.isPending}
            onClick={() => skip.mutate()}
          >
            Always skip
          </Button>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant="primary"
            busy={write.isPending}
            disabled={!script.trim()}
            onClick={() => write.mutate({ section, key, script })}
          >
            {saveLabel}
          </Button>
        </>
      }
    >
      <Stack gap={3}>
        {abandoned && (
          <Notice tone="warning">
            <Row wrap>
              <span className="grow">You left another version here without saving it. No run uses it.</span>
              <Button small onClick={() => setEditing(true)}>
                Restore it
              </Button>
              <Button
                small
                variant="ghost"
                onClick={() => discardAbandoned(abandoned).then(() => setUnsaved(undefined), showError)}
              >
                Discard it
              </Button>
            </Row>
          </Notice>
        )}
        {detail.data && (
          <Workspace {...{ section, script }} detail={detail.data} isSaved={script === saved} onChange={edit} />
        )}
        <ErrorNotice error={write.error ?? skip.error ?? detail.error} />
      </Stack>
    </Dialog>
  );
}

interface WorkspaceProps extends Pick<StandInKey, "section"> {
  detail: StandInDetail;
  script: string;
  isSaved: boolean;
  onChange: (script: string) => void;
}

function Workspace({ section, detail, script, isSaved, onChange }: WorkspaceProps) {
  const { explanation, snippets } = GUIDES[section];
  const settled = useDebounced(script);
  const check = useRead("stand_ins/check", { script: settled }, { refreshOn: [] });
  const problems = settled === script ? check.data?.diagnostics : undefined;
  return (
    <div className={styles.sides}>
      <Stack>
        <Row className={styles.heading}>
          <strong>Groovy</strong>
          {isSaved ? <StateBadge state={detail.state} /> : <Badge tone="warning">Unsaved</Badge>}
        </Row>
        <div className={styles.editor}>
          <CodeEditor
            fill
            autoFocus
            label="Stand-in"
            file="groovy"
            value={script}
            onChange={onChange}
            problems={problems}
          />
        </div>
        <p className="muted small">{explanation}</p>
        <Row wrap gap={1}>
          {snippets.map(([label, line]) => (
            <Button key={label} small icon={Plus} onClick={() => onChange(`${script.trimEnd()}\n${line}`.trimStart())}>
              {label}
            </Button>
          ))}
        </Row>
      </Stack>
      {detail.sources.length > 0 && (
        <Stack className={styles.replaced}>
          {detail.sources.map(({ location, text }) => (
            <Stack key={`${location.file}:${location.line}`}>
              <Row className={styles.heading}>
                <strong>Replaces</strong>
                <span className="muted small truncate" title={location.file}>
                  {baseName(location.file)}
                </span>
              </Row>
              <CodeView file="java" text={text} firstLine={location.line} />
            </Stack>
          ))}
        </Stack>
      )}
    </div>
  );
}

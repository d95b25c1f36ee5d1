import { Plus } from "lucide-react";
import { useState } from "react";
import { useAction, useDebounced, useRead, type StandInDetail, type StandInKey } from "@/api";
import { baseName, Button, CodeEditor, CodeView, Dialog, ErrorNotice, Row, Stack } from "@/components";
import { GUIDES, shortKey } from "./guides";
import styles from "./StandIns.module.css";
import { StateBadge } from "./StateBadge";

interface StandInDialogProps {
  standIn: StandInKey;
  saveLabel?: string;
  onClose: () => void;
  /** Called once the workspace has reloaded, so that a retry uses the new entry. */
  onSaved?: () => void;
}

/** What was typed and not saved, so that closing the dialog loses nothing. */
const drafts = new Map<string, string>();

/** Edits one entry of stand-ins.yaml, beside the code that it replaces. */
export function StandInDialog({ standIn: { section, key }, saveLabel = "Save", onClose, onSaved }: StandInDialogProps) {
  const id = `${section} ${key}`;
  const detail = useRead("stand_ins/read", { section, key }, { refreshOn: ["reloaded"] });
  const [draft, setDraft] = useState(drafts.get(id));
  const script = draft ?? (detail.data?.state === "skip" ? "" : detail.data?.script) ?? "";
  const write = useAction("stand_ins/write", {
    quiet: true,
    onSuccess: () => {
      drafts.delete(id);
      onSaved?.();
      onClose();
    },
  });

  function edit(text: string) {
    drafts.set(id, text);
    setDraft(text);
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
            onClick={() => write.mutate({ section, key, script: "skip" })}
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
        {detail.data && <Workspace section={section} detail={detail.data} script={script} onChange={edit} />}
        <ErrorNotice error={write.error ?? detail.error} />
      </Stack>
    </Dialog>
  );
}

interface WorkspaceProps extends Pick<StandInKey, "section"> {
  detail: StandInDetail;
  script: string;
  onChange: (script: string) => void;
}

function Workspace({ section, detail, script, onChange }: WorkspaceProps) {
  const { explanation, snippets } = GUIDES[section];
  const settled = useDebounced(script);
  const check = useRead("stand_ins/check", { script: settled }, { refreshOn: [] });
  const problems = settled === script ? check.data?.diagnostics : undefined;
  return (
    <div className={styles.sides}>
      <Stack>
        <Row className={styles.heading}>
          <strong>Groovy</strong>
          <StateBadge state={detail.state} />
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

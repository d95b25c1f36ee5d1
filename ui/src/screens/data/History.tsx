import clsx from "clsx";
import { History as HistoryIcon, Redo2, Undo2 } from "lucide-react";
import { useState } from "react";
import { useAction, useRead, type ChangedRecord, type DetailedStep, type UndoDocument } from "@/api";
import {
  Badge,
  Button,
  Checkbox,
  EmptyState,
  formatInstant,
  IconButton,
  Loaded,
  Pane,
  plural,
  Row,
  simpleName,
  toast,
} from "@/components";
import { navigate, useCommands } from "@/shell";
import styles from "./Data.module.css";

function useReversals() {
  const undo = useAction("history/undo", { onSuccess: ({ label }) => toast.success(`Undone: ${label}`) });
  const redo = useAction("history/redo", { onSuccess: ({ label }) => toast.success(`Redone: ${label}`) });
  return { undo, redo, busy: undo.isPending || redo.isPending };
}

export function UndoButtons() {
  const steps = useRead("history/list", {}, { keepPrevious: true }).data?.steps ?? [];
  const { undo, redo, busy } = useReversals();
  const commands = [
    { verb: "Undo", icon: Undo2, shortcut: "Mod+Z", action: undo, next: steps.find((step) => !step.undone) },
    { verb: "Redo", icon: Redo2, shortcut: "Mod+Shift+Z", action: redo, next: steps.find((step) => step.undone) },
  ].map(({ verb, action, next, ...rest }) => ({
    ...rest,
    title: next ? `${verb}: ${next.label}` : verb,
    disabled: !next || busy,
    run: () => action.mutate({}),
  }));
  useCommands("Data", commands);
  return (
    <Row gap={1}>
      {commands.map(({ title, icon, shortcut, disabled, run }) => (
        <IconButton key={shortcut} small label={title} icon={icon} disabled={disabled} onClick={run} />
      ))}
    </Row>
  );
}

export function History({ document }: { document: UndoDocument | undefined }) {
  const [narrowed, setNarrowed] = useState(false);
  const history = useRead("history/list", narrowed ? { document } : {}, { keepPrevious: true });
  const only = document && `Only ${simpleName(document.model)} ${document.id}`;
  return (
    <Pane toolbar={only && <Checkbox label={only} value={narrowed} onChange={setNarrowed} />}>
      <Loaded query={history}>
        {({ steps }) =>
          steps.length === 0 ? (
            <EmptyState icon={HistoryIcon} title="Nothing has changed">
              Each edit, import, batch and run is listed here as one step, which you can undo.
            </EmptyState>
          ) : (
            <ol className={styles.history} aria-label="History">
              {[...steps.filter((step) => step.undone).reverse(), ...steps.filter((step) => !step.undone)].map(
                (step) => (
                  <Step key={step.id} step={step} />
                ),
              )}
            </ol>
          )
        }
      </Loaded>
    </Pane>
  );
}

function Step({ step }: { step: DetailedStep }) {
  const { undo, redo, busy } = useReversals();
  const more = step.records - step.changes.length;
  return (
    <li className={clsx(step.undone && styles.undone)}>
      <Row>
        <strong className="truncate">{step.label}</strong>
        {step.undone && <Badge>undone</Badge>}
        <span className="grow" />
        <Button small busy={busy} onClick={() => (step.undone ? redo : undo).mutate({ step: step.id })}>
          {step.undone ? "Redo" : "Undo"}
        </Button>
      </Row>
      <p className="muted small">
        {step.user} · {formatInstant(step.at)}
      </p>
      {step.changes.map((change, index) => (
        <Change key={index} {...change} />
      ))}
      {more > 0 && <p className="muted small">and {plural(more, "more record")}</p>}
    </li>
  );
}

function Change({ model, id, kind, fields }: ChangedRecord) {
  return (
    <p className="truncate small">
      <Button variant="link" onClick={() => navigate("data", { model, id })}>
        {simpleName(model)} {id}
      </Button>{" "}
      <span className="muted">{fields.join(", ") || kind.toLowerCase()}</span>
    </p>
  );
}

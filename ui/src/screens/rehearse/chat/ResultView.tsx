import type { ReactNode } from "react";
import type { OpenedView, RecordWrite, RunEffect, RunResult, RunStatus } from "@/api";
import { Badge, Button, Message, Notice, Row, sentence, simpleName, ToneIcon, type Tone } from "@/components";
import { navigate } from "@/shell";
import { WorkflowRuns } from "@/workflows";
import { JavaStack } from "../JavaStack";
import { shortStep } from "../naming";
import { Changes } from "./Changes";
import styles from "./Chat.module.css";

type Headline = [label: string, tone: Tone];

const EFFECTS: Record<RunEffect, Headline> = {
  changed: ["Done", "success"],
  nothing_changed: ["Nothing changed", "neutral"],
  incomplete: ["Incomplete", "warning"],
};

const STOPS: Record<Exclude<RunStatus, "done">, Headline> = {
  error: ["Stopped by an error", "danger"],
  cancelled: ["Cancelled", "neutral"],
  closed: ["The form closed", "info"],
  refused: ["Refused", "danger"],
  suspended: ["Waiting for an answer", "warning"],
  declined: ["Declined", "neutral"],
  expired: ["Expired", "warning"],
  needs_stand_in: ["Needs a stand-in", "simulated"],
  running: ["Running", "info"],
  interrupted: ["Interrupted", "danger"],
};

/** A run that took every step is told by what it did, and any other by why it stopped. */
export function headline({ status, effect }: { status: RunStatus; effect?: RunEffect }): Headline {
  return status === "done" ? EFFECTS[effect ?? "changed"] : STOPS[status];
}

const MOST_WRITES = 12;

function Keys({ keys }: { keys: string[] }) {
  return keys.map((key) => (
    <code key={key} className={styles.key} title={key}>
      {shortStep(key)}
    </code>
  ));
}

export function Reasons({ reasons }: { reasons: string[] }) {
  return (
    <ul className={styles.reasons} aria-label="Reasons">
      {[...new Set(reasons)].map((reason) => (
        <li key={reason} title={reason.replaceAll("`", "")}>
          <Message text={reason.split("`").map(shortStep).join("`")} />
        </li>
      ))}
    </ul>
  );
}

function ViewNotice({ view }: { view: OpenedView }) {
  return <Notice tone="neutral">A browser would now open “{view.title ?? view.name ?? view.action}”.</Notice>;
}

function Writes({ writes, isKept }: { writes: RecordWrite[]; isKept: boolean }) {
  if (writes.length === 0) return null;
  return (
    <section className={styles.group}>
      <h4>{isKept ? "Records written" : "Records that it would write"}</h4>
      <Row gap={1} wrap>
        {writes.slice(0, MOST_WRITES).map(({ model, id, kind }) => (
          <Button
            key={`${model}${id}`}
            small
            disabled={kind === "DELETED" || !isKept}
            onClick={() => navigate("data", { model, id })}
          >
            {simpleName(model)} #{id} <span className="muted">{kind.toLowerCase()}</span>
          </Button>
        ))}
        {writes.length > MOST_WRITES && <span className="muted small">and {writes.length - MOST_WRITES} more</span>}
      </Row>
    </section>
  );
}

export interface ResultViewProps {
  result: RunResult;
  /** It ran on a copy of the store. */
  isTrial?: boolean;
  /** Ways out of a stop, shown under its message. */
  offers?: ReactNode;
  actions?: ReactNode;
  /** Asked with the path of a field that changed. */
  onWhy?: (path: string) => void;
}

/** How a run ended, and what it changed. */
export function ResultView({ result, isTrial, offers, actions, onWhy }: ResultViewProps) {
  const { model, saved, reasons, stand_ins: standIns, changes, previous, cleared } = result;
  const [label, tone] = headline(result);
  const emptied = Object.fromEntries(
    Object.entries(cleared).map(([path, was]) => [path, path === "$hidden" ? was : null]),
  );
  const savedTitle = isTrial ? "Would be saved" : "Saved";

  return (
    <article className={styles.result} data-tone={tone} aria-label="Result">
      <header>
        <ToneIcon tone={tone} />
        <h3 className="grow">{label}</h3>
        {isTrial ? (
          <Badge tone="info">Trial: nothing kept</Badge>
        ) : (
          <Badge tone={saved ? "success" : "neutral"}>{saved ? "Record saved" : "Not saved"}</Badge>
        )}
      </header>
      {result.message && (
        <p className={styles.message}>
          <Message text={sentence(result.message)} />
        </p>
      )}
      {offers || <JavaStack frames={result.stack} />}
      {reasons.length > 0 && <Reasons reasons={reasons} />}
      {result.caught.map(({ exception, stack }, index) => (
        <section key={index} className={styles.group}>
          <h4>{exception}, caught by the application</h4>
          <JavaStack frames={stack} />
        </section>
      ))}
      {standIns.length > 0 && (
        <Notice tone="simulated" title={`Simulated by ${standIns.length === 1 ? "a stand-in" : "stand-ins"}`}>
          <Keys keys={standIns} />
        </Notice>
      )}
      {result.outside.length > 0 && (
        <Notice tone="simulated" title="Not done in a rehearsal">
          {result.outside.map((text, index) => (
            <p key={index}>{text}</p>
          ))}
        </Notice>
      )}
      {result.open_form === "stale" && (
        <Notice tone="warning">
          The open form was older than the stored record, so the run started from the stored one.
        </Notice>
      )}
      {result.messages
        .filter((said) => said.text !== result.message)
        .map((said, index) => (
          <Notice key={index} tone={said.kind === "error" ? "danger" : "info"} title={said.title}>
            {said.text}
          </Notice>
        ))}
      {result.warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          <Message text={warning} />
        </Notice>
      ))}
      {result.views
        .filter((view) => !view.popup)
        .map((view, index) => (
          <ViewNotice key={index} view={view} />
        ))}
      <Changes
        title={saved ? savedTitle : "Changed on the form, not saved"}
        model={model}
        before={previous}
        after={changes}
        onWhy={onWhy}
      />
      <Changes
        title="Changed after the save, not saved"
        model={model}
        before={{ ...previous, ...changes }}
        after={result.unsaved}
        onWhy={onWhy}
      />
      <Changes title="Emptied, though no step set it" model={model} before={cleared} after={emptied} onWhy={onWhy} />
      <Writes writes={result.writes} isKept={!isTrial} />
      <WorkflowRuns runs={result.workflows} isTrial={isTrial} />
      {actions && <footer>{actions}</footer>}
    </article>
  );
}

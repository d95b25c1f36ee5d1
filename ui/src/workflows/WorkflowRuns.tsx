import type { WorkflowRun, WorkflowStatus } from "@/api";
import { Badge, Button, Message, Row, sentence, simpleName, SourceLink, Stack, type Tone } from "@/components";
import { navigate } from "@/shell/navigation";
import styles from "./Workflows.module.css";

export const WORKFLOW_STATUSES: Record<WorkflowStatus, [words: string, tone: Tone]> = {
  done: ["Done", "success"],
  waiting: ["Waits for a task", "info"],
  failed: ["Failed", "danger"],
  stopped: ["Stopped", "simulated"],
  skipped: ["Skipped", "neutral"],
};

const MOST_LISTED = 12;

/** The workflows that something started. In a trial, their tasks are in no Inbox. */
export function WorkflowRuns({ runs, isTrial }: { runs: readonly WorkflowRun[]; isTrial?: boolean }) {
  if (runs.length === 0) return null;
  return (
    <section className={styles.runs} aria-label="Workflows started">
      <h4>{isTrial ? "Workflows that it would start" : "Workflows started"}</h4>
      {runs.slice(0, MOST_LISTED).map((run, index) => (
        <Stack key={index} gap={1}>
          <Row wrap>
            <Button variant="link" onClick={() => navigate("inspect", { model: run.model, tab: "workflows" })}>
              {run.name}
            </Button>
            <span className="muted grow">
              on {simpleName(run.model)} {run.record}
            </span>
            <Badge tone={WORKFLOW_STATUSES[run.status][1]}>{WORKFLOW_STATUSES[run.status][0]}</Badge>
          </Row>
          <WorkflowDetails run={run} />
          {!isTrial && run.tasks.length > 0 && (
            <Row>
              <Button small onClick={() => navigate("inbox")}>
                Open the Inbox
              </Button>
            </Row>
          )}
        </Stack>
      ))}
      {runs.length > MOST_LISTED && <p className="muted small">and {runs.length - MOST_LISTED} more</p>}
    </section>
  );
}

export function WorkflowDetails({ run }: { run: WorkflowRun }) {
  const written = run.writes.map(({ model, id }) => `${simpleName(model)} #${id}`);
  return (
    <>
      {run.steps.length > 0 && <p className={styles.steps}>{run.steps.join(" → ")}</p>}
      {run.message && (
        <p>
          <Message text={sentence(run.message)} /> {run.location && <SourceLink at={run.location} />}
        </p>
      )}
      {run.tasks.map(({ title, users }, index) => (
        <p key={index}>
          It opened the task “{title}” for {users.join(" or ")}.
        </p>
      ))}
      {written.length > 0 && <p>It wrote {written.join(", ")}.</p>}
      {run.emails.map((template, index) => (
        <p key={index}>
          The email <code>{template}</code> was recorded, and not sent.
        </p>
      ))}
      {run.notes.map((note, index) => (
        <p key={index} className="muted">
          <Message text={note} />
        </p>
      ))}
      {run.log.length > 0 && <p className={styles.steps}>{run.log.join("\n")}</p>}
    </>
  );
}

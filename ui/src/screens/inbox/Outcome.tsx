import type { Answered, RunResult } from "@/api";
import { Button, Message, Notice, sentence, simpleName, type Tone } from "@/components";
import { headline } from "@/screens/rehearse/parts";
import { navigate } from "@/shell";
import { WORKFLOW_STATUSES, WorkflowDetails } from "@/workflows";

const STATUSES: Record<Answered["status"], [words: string, tone: Tone]> = {
  ...WORKFLOW_STATUSES,
  partly_cancelled: ["Cancelled in part", "warning"],
  done: ["Done", "success"],
  submitted: ["Submitted", "success"],
  partial: ["Submitted in part", "warning"],
  suspended: ["Another card waits", "info"],
  running: ["Still running", "info"],
  declined: ["Declined", "neutral"],
  cancelled: ["Cancelled", "neutral"],
  closed: ["The form closed", "warning"],
  expired: ["Expired", "warning"],
  interrupted: ["Interrupted", "danger"],
  needs_stand_in: ["Needs a stand-in", "simulated"],
  refused: ["Refused", "danger"],
  error: ["Stopped", "danger"],
};

/** The result of the last answer, since its card has left the list. */
export function Outcome({ of: outcome, onDismiss }: { of: Answered; onDismiss: () => void }) {
  const run = outcome.topic === "run" ? outcome : undefined;
  const [words, tone] = run?.status === "done" ? headline(run) : STATUSES[outcome.status];
  const actions = (
    <>
      {run && (
        <Button small onClick={() => navigate("rehearse", { run: run.run })}>
          Open the run
        </Button>
      )}
      {outcome.topic === "submit" && (
        <Button small onClick={() => navigate("playbooks", { room: outcome.room })}>
          Open the room
        </Button>
      )}
      <Button small variant="ghost" onClick={onDismiss}>
        Dismiss
      </Button>
    </>
  );
  return (
    <Notice banner tone={tone} title={run ? `${words}: ${run.procedure}` : words} actions={actions}>
      {outcome.message && outcome.status !== "suspended" && (
        <p>
          <Message text={sentence(outcome.message)} />
        </p>
      )}
      {run?.messages.map(({ text }, index) => text !== run.message && <p key={index}>{text}</p>)}
      {run && run.status !== "suspended" && <p>{run.writes.length > 0 ? saved(run.writes) : "Nothing was saved."}</p>}
      {outcome.topic === "workflow" && outcome.workflows.map((one, index) => <WorkflowDetails key={index} run={one} />)}
      {run?.workflows.map((one, index) => (
        <p key={index}>
          It started the workflow <code>{one.name}</code>: {WORKFLOW_STATUSES[one.status][0].toLowerCase()}.
        </p>
      ))}
      {run?.reasons.map((reason) => (
        <p key={reason}>
          <Message text={reason} />
        </p>
      ))}
    </Notice>
  );
}

const MOST_NAMED = 4;

function saved(writes: RunResult["writes"]): string {
  const names = writes.slice(0, MOST_NAMED).map(({ model, id }) => `${simpleName(model)} #${id}`);
  const rest = writes.length - names.length;
  return `It wrote ${names.join(", ")}${rest > 0 ? ` and ${rest} more` : ""}.`;
}

import { RotateCw, Undo2 } from "lucide-react";
import { useState } from "react";
import { useAction, type CallView, type RoomView, type Submission } from "@/api";
import {
  Button,
  confirm,
  Field,
  formatInstant,
  Message,
  Notice,
  Pane,
  Row,
  Section,
  Select,
  sentence,
  Stack,
} from "@/components";
import { SaveAsTest } from "@/screens/tests/SaveAsTest";
import { Calls } from "./Calls";
import { OUTCOMES } from "./outcomes";
import styles from "./Playbooks.module.css";
import { RecapCard } from "./RecapCard";

export function Receipt({ room, submission }: { room: RoomView; submission: Submission }) {
  const { receipt, calls, status, can_retry: canRetry } = submission;
  const { title, tone } = OUTCOMES[room.outcome ?? "submitted"];
  const isKept = room.outcome !== "abandoned";
  const [by, setBy] = useState(receipt?.by ?? "anonymous");
  const retry = useAction("rooms/retry");
  if (!receipt) return null;
  const people = [...new Set([receipt.by, room.owner, room.principal])].filter((login) => login !== null);
  const rule = receipt.rule === null ? "" : `, under rule ${receipt.rule}`;

  const footer = (
    <div className={`${styles.submitBar} ${styles.submitRow}`}>
      <Field label="Act on these calls as">
        <Select value={by} options={people.map((login) => ({ value: login, label: login }))} onChange={setBy} />
      </Field>
      {canRetry && (
        <Button
          variant="primary"
          icon={RotateCw}
          busy={retry.isPending}
          onClick={() => retry.mutate({ room: room.id, by })}
        >
          Retry
        </Button>
      )}
    </div>
  );
  return (
    <Pane title="Receipt" actions={<SaveAsTest from={{ room: room.id }} />} footer={isKept && footer} padded>
      <Stack gap={4}>
        <Notice tone={tone} title={title}>
          By {receipt.by}
          {rule}, {formatInstant(receipt.at)}.{" "}
          {receipt.approvals.map((given) => `Approved by ${given.by} (${given.policy}). `)}
          {status === "partial" && "What is done stays done. "}
          {status === "partial" && !canRetry && "Sending again would not help: each call below says why."}
          {status === "cancelled" && "Nothing that it sent is still in effect."}
        </Notice>
        {receipt.warnings.map((warning) => (
          <Notice key={warning} tone="warning">
            <Message text={sentence(warning)} />
          </Notice>
        ))}
        <Section title="Calls" count={calls.length}>
          <Calls calls={calls} actions={(call) => <CallActions room={room.id} call={call} by={by} />} />
        </Section>
        <Section title="Recap">
          <RecapCard recap={receipt.recap} />
        </Section>
      </Stack>
    </Pane>
  );
}

function CallActions({ room, call, by }: { room: number; call: CallView; by: string }) {
  const cancel = useAction("rooms/cancel");
  const settle = useAction("rooms/settle");
  const which = { room, position: call.position, by };

  async function askToCancel() {
    const message = "This sends the tool's reversible operation to the tenant. The other calls stay as they are.";
    if (await confirm({ title: `Cancel ${call.name}?`, message, action: "Cancel the call", danger: true })) {
      cancel.mutate(which);
    }
  }
  if (call.status === "unknown") {
    return (
      <Row wrap>
        <Button small onClick={() => settle.mutate({ ...which, arrived: true })}>
          It arrived
        </Button>
        <Button small onClick={() => settle.mutate({ ...which, arrived: false })}>
          It did not arrive
        </Button>
        <span className="muted small">
          {call.carries_key ? "It carries its key, so a retry is safe." : "It carries no key: a retry may double it."}
        </span>
      </Row>
    );
  }
  return (
    call.status === "done" &&
    call.reversible && (
      <Row>
        <Button small icon={Undo2} busy={cancel.isPending} onClick={() => void askToCancel()}>
          Cancel {call.name}
        </Button>
      </Row>
    )
  );
}

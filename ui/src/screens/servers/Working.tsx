import { useState } from "react";
import { useAction, useEvent, type ActionId, type Event } from "@/api";
import { Button, Progress, Row, Stack } from "@/components";

/** From here on, a verification changes the server, and cannot be stopped halfway. */
const PAST_CANCELLING = "Running on";

/** The progress of an action that talks to a server, for as long as it is shown. */
export function Working({ action }: { action: ActionId }) {
  const [step, setStep] = useState<Extract<Event, { type: "progress" }>>();
  useEvent("progress", (event) => event.action === action && setStep(event));
  const cancel = useAction("servers/cancel");
  const label = cancel.isIdle ? (step?.label ?? "Signing in") : "Cancelling";
  const count = step?.total ? `${step.done.toLocaleString("en")} of ${step.total.toLocaleString("en")}` : undefined;
  const isWriting = step?.label.startsWith(PAST_CANCELLING);
  return (
    <Stack gap={1} role="status">
      <Row>
        <span className="truncate grow">{isWriting ? step?.label : label}…</span>
        <span className="muted small">{count}</span>
        <Button small disabled={isWriting || !cancel.isIdle} onClick={() => cancel.mutate({})}>
          Cancel
        </Button>
      </Row>
      <Progress label={label} value={step?.total ? step.done / step.total : undefined} />
    </Stack>
  );
}

import type { ReactNode } from "react";
import type { CallStatus, CallView } from "@/api";
import { Badge, formatInstant, Message, Row, sentence, Stack, Tile, VirtualList, type Tone } from "@/components";
import { Arguments, Misreadings } from "./Arguments";
import styles from "./Playbooks.module.css";

const TONES: Record<CallStatus, Tone> = {
  pending: "neutral",
  unknown: "warning",
  done: "success",
  failed: "danger",
  held: "warning",
  cancelled: "neutral",
};

interface CallsProps {
  calls: readonly CallView[];
  /** What can be done about a call that was made. */
  actions?: (call: CallView) => ReactNode;
}

function Attempts({ call }: { call: CallView }) {
  return (
    <ol className={styles.attempts} aria-label={`Attempts of ${call.name}`}>
      {call.attempts.map(({ at, by, status, message }, index) => (
        <li key={index}>
          Attempt {index + 1}: <Badge tone={TONES[status]}>{status}</Badge> by {by}, {formatInstant(at)}.{" "}
          {message && sentence(message)}
        </li>
      ))}
    </ol>
  );
}

export function Calls({ calls, actions }: CallsProps) {
  return (
    <VirtualList label="Calls" items={calls} rowHeight={130}>
      {(call) => (
        <Tile className={styles.call}>
          <Stack>
            <Row>
              <strong>{call.name}</strong>
              <code className="muted grow truncate">{call.route}</code>
              {call.tool && !call.reversible && !call.cancels && <Badge>irreversible</Badge>}
              {(actions !== undefined || call.status !== "pending") && (
                <Badge tone={TONES[call.status]}>{call.status === "unknown" ? "outcome unknown" : call.status}</Badge>
              )}
            </Row>
            {call.message && (
              <p className={styles.remark} data-tone={call.status === "pending" ? "warning" : TONES[call.status]}>
                <Message text={sentence(call.message)} />
              </p>
            )}
            {call.args !== null && <Arguments value={call.args} />}
            {call.output && Object.keys(call.output).length > 0 && <Arguments value={call.output} root="output" />}
            {call.reading && <Misreadings reading={call.reading} />}
            {call.attempts.length > 1 && <Attempts call={call} />}
            {actions?.(call)}
          </Stack>
        </Tile>
      )}
    </VirtualList>
  );
}

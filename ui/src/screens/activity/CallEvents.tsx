import { Fragment, type ReactNode } from "react";
import { useRead, type ActionRan, type ActionStarted, type LoggedCall } from "@/api";
import {
  Badge,
  Facts,
  formatDuration,
  formatInstant,
  Loaded,
  Message,
  Notice,
  Pane,
  plural,
  Row,
  Section,
  sentence,
  Stack,
} from "@/components";
import styles from "./Activity.module.css";
import { EndingBadge } from "./Badges";
import { CHANNELS, leaves, who } from "./words";

export function CallEvents({ call }: { call: LoggedCall }) {
  const detail = useRead("activity/read", { id: call.id });
  return (
    <Pane sunken padded title={call.label} actions={<EndingBadge ended={call} />}>
      <Stack gap={4}>
        {call.error && (
          <Notice tone={call.status === "refused" ? "warning" : "danger"} title={<code>{call.error.code}</code>}>
            <Message text={sentence(call.error.message)} />
          </Notice>
        )}
        <Facts
          items={[
            ["By", who(call)],
            ["From", CHANNELS[call.channel]],
            ["At", formatInstant(call.at)],
            ["Took", formatDuration(call.duration_ms)],
          ]}
        />
        <Loaded query={detail}>
          {({ execute, ran, left_out }) => (
            <Stack gap={4}>
              <Section title="actions/execute">
                <Asked started={execute} />
              </Section>
              <Section title="actions/ran" count={ran.length + left_out}>
                <ol className={styles.events} aria-label="Actions, in the order in which they ended">
                  {ran.map((one, index) => (
                    <Fragment key={index}>
                      {left_out > 0 && index === ran.length / 2 && (
                        <li className="muted small">{plural(left_out, "action")} not kept</li>
                      )}
                      <Ran ran={one} />
                    </Fragment>
                  ))}
                </ol>
              </Section>
            </Stack>
          )}
        </Loaded>
      </Stack>
    </Pane>
  );
}

function Asked({ started: { actionId, params, steps } }: { started: ActionStarted }) {
  return (
    <ol className={styles.events}>
      {actionId !== undefined && <Event id={actionId} params={params} />}
      {steps?.map((step, index) => (
        <Event key={index} id={step.action} params={step.params} marks={step.as && <Badge>as {step.as}</Badge>} />
      ))}
    </ol>
  );
}

function Ran({ ran }: { ran: ActionRan }) {
  const marks = (
    <>
      {ran.kind === "read" && <Badge>read</Badge>}
      {ran.batch && <Badge>batch</Badge>}
      <span className="muted small">{formatDuration(ran.durationMs)}</span>
      <EndingBadge ended={ran} />
    </>
  );
  return <Event id={ran.actionId} params={ran.params} marks={marks} depth={ran.depth} error={ran.error?.message} />;
}

interface EventProps {
  id: string;
  params: unknown;
  marks?: ReactNode;
  depth?: number;
  error?: string;
}

function Event({ id, params, marks, depth = 0, error }: EventProps) {
  const values = leaves(params);
  return (
    <li className={styles.event} style={{ marginLeft: Math.min(depth, 4) * 12 }}>
      <Row gap={1}>
        <code className="grow truncate" title={id}>
          {id}
        </code>
        {marks}
      </Row>
      {values.length > 0 && <Facts items={values} />}
      {error && (
        <p className={styles.error}>
          <Message text={sentence(error)} />
        </p>
      )}
    </li>
  );
}

import { ListTree } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { actAs, useActing, useRead, type CardAnswer, type PastRun, type RunResult, type Skips } from "@/api";
import { Badge, Button, ErrorNotice, formatInstant, Row } from "@/components";
import { SaveAsTest } from "@/screens/tests/SaveAsTest";
import { navigate } from "@/shell";
import { isStandIn } from "../FailedStandIn";
import { JavaStack } from "../JavaStack";
import { lastWord, rowThatChanged } from "../trace/rows";
import styles from "./Chat.module.css";
import { StandInOffers } from "./StandInOffers";
import { Transcript } from "./Transcript";
import type { Request, Turn } from "./useTurns";

interface TurnViewProps {
  turn: Turn;
  isLast: boolean;
  /** Called once, when a stored run that this chat started or saw waiting has ended. */
  onEnded: (result: RunResult) => void;
  onTrace: (result: RunResult, row: number | undefined) => void;
  onRetry: (request: Request, result: RunResult, more: Partial<Skips>) => void;
  onTrialAnswer: (answer: CardAnswer) => void;
}

function requestOf({ summary, invocation, cards }: PastRun): Request {
  return { title: summary.title, record: cards[0]?.record?.name ?? undefined, invocation };
}

export function TurnView({ turn, isLast, onEnded, onTrace, onRetry, onTrialAnswer }: TurnViewProps) {
  // A run that has ended changes only when its retry takes it back.
  const [isSettled, setSettled] = useState(false);
  const stored = useRead(
    "runs/read",
    turn.run === undefined ? null : { run: turn.run },
    isSettled ? { refreshOn: [] } : {},
  );
  const result = turn.trial?.result ?? stored.data;
  const isGoing = result?.status === "suspended" || result?.status === "running";
  if (result && !isGoing && !result.needs && !isSettled) setSettled(true);
  const awaitsEnd = useRef(!!turn.request);
  const acting = useActing();
  const element = useRef<HTMLDivElement>(null);

  const progressed = useEffectEvent(() => {
    if (!result) return;
    // The newest card or the result comes into view from its top, however tall it is.
    if (isLast) element.current?.lastElementChild?.scrollIntoView({ block: "start" });
    if (!isGoing && awaitsEnd.current && !turn.trial) onEnded(result);
    awaitsEnd.current = isGoing;
  });
  useEffect(() => progressed(), [result?.status, result?.cards.length]);

  // Another user's run, after a change of who is acting; or one that a reset has removed.
  if (stored.error?.code === "denied" || stored.error?.code === "not_found") return null;
  const request = turn.request ?? (stored.data && requestOf(stored.data));
  if (!request) return <ErrorNotice error={stored.error} />;

  function offers({ needs, stack }: RunResult, retry: (more: Partial<Skips>) => void) {
    if (!needs && !stack.some(isStandIn)) return false;
    // A retry is not approved again, so only whoever began the run may ask for one.
    const { user, agent } = stored.data?.summary ?? acting;
    if (user !== acting.user || (agent ?? undefined) !== acting.agent) {
      const takeOver = () => {
        actAs({ user, agent: agent ?? undefined });
        navigate("rehearse", { run: turn.run });
      };
      return (
        <>
          <JavaStack frames={stack} />
          <Row>
            <Button onClick={takeOver}>Act as {user} to retry</Button>
          </Row>
        </>
      );
    }
    if (needs) return <StandInOffers need={needs} stack={stack} onRetry={retry} />;
    return <JavaStack frames={stack} onRetry={() => retry({})} />;
  }

  return (
    <div ref={element} className={styles.turn}>
      <div className={styles.request}>
        <span>
          {request.title}
          {request.record && <span className="muted"> · {request.record}</span>}
        </span>
        {turn.trial && <Badge tone="info">Trial</Badge>}
        {!turn.request && (
          <span className="muted small">{stored.data && formatInstant(stored.data.summary.started_at)}</span>
        )}
      </div>
      <ErrorNotice error={stored.error} />
      {result && (
        <Transcript
          result={result}
          isTrial={!!turn.trial}
          onAnswer={turn.trial && onTrialAnswer}
          onWhy={(path) => onTrace(result, rowThatChanged(result.trace, path))}
          offers={isLast && offers(result, (more) => onRetry(request, result, more))}
          actions={
            <>
              {result.trace.rows.length > 0 && (
                <Button small icon={ListTree} onClick={() => onTrace(result, lastWord(result.trace))}>
                  Show the trace
                </Button>
              )}
              <SaveAsTest
                from={
                  turn.trial
                    ? { trial: { invocation: request.invocation, answers: turn.trial.answers } }
                    : { run: result.run }
                }
              />
            </>
          }
        />
      )}
    </div>
  );
}

import { Ban, ChevronRight, Clock, ListTree, Wrench } from "lucide-react";
import { useEffect, useEffectEvent, useRef } from "react";
import { useRead, type ChatCall, type RunResult } from "@/api";
import { CardView } from "@/cards";
import { Button, Chip, Loaded, Message, Notice, sentence, Spinner, ToneIcon } from "@/components";
import { Transcript } from "../chat/Transcript";
import { lastWord, rowThatChanged } from "../trace/rows";
import styles from "./AgentChat.module.css";

export interface RunHandlers {
  /** Called once, when a run that this chat saw waiting has ended. */
  onEnded: (result: RunResult) => void;
  onTrace: (result: RunResult, row: number | undefined) => void;
}

const LONGEST_VALUE = 60;

/** A tool's call in one line, which opens on what the model was told; then its cards and its result. */
export function CallView({ call, ...handlers }: RunHandlers & { call: ChatCall }) {
  const { card, message, state, status } = call;
  const isBad = state === "invalid" || state === "failed";
  return (
    <div className={styles.call}>
      <details>
        <summary>
          <StateIcon state={state} />
          <span className={styles.arguments}>
            <code>{call.tool}</code>
            <Arguments given={call.arguments} />
          </span>
          <ChevronRight className={styles.chevron} aria-hidden />
        </summary>
        <div className={styles.exact} tabIndex={0} role="group" aria-label={`The call to ${call.tool}`}>
          <h4>The model wrote</h4>
          <pre>{textOf(call.arguments)}</pre>
          {call.reply !== null && <h4>It was told</h4>}
          {call.reply !== null && <pre>{call.reply}</pre>}
        </div>
      </details>
      {card && (card.run === null ? <CardView card={card} /> : <Run run={card.run} {...handlers} />)}
      {message && (card?.run ?? null) === null && (
        <Notice
          tone={isBad ? "danger" : status === "done" ? "success" : "warning"}
          title={state === "invalid" && "A bad call, sent back to the model"}
        >
          <Message text={sentence(message)} />
        </Notice>
      )}
    </div>
  );
}

function StateIcon({ state }: Pick<ChatCall, "state">) {
  if (state === "pending") return <Spinner />;
  if (state === "invalid" || state === "failed") return <ToneIcon tone="danger" label="failed" />;
  if (state === "dropped") return <Ban aria-label="stopped" />;
  return state === "waiting" ? <Clock aria-label="waiting" /> : <Wrench aria-hidden />;
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function short(value: unknown): string {
  const text = textOf(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function Arguments({ given }: { given: unknown }) {
  if (!isMap(given)) return <code className="muted">{short(given)}</code>;
  const pairs = Object.entries(given).flatMap((pair) => (isMap(pair[1]) ? Object.entries(pair[1]) : [pair]));
  return pairs.map(([name, value], index) => (
    <Chip key={index} name={name}>
      {short(value)}
    </Chip>
  ));
}

function Run({ run, onEnded, onTrace }: RunHandlers & { run: number }) {
  const stored = useRead("runs/read", { run });
  const status = stored.data?.status;
  const wasGoing = useRef(false);
  const progressed = useEffectEvent(() => {
    const isGoing = status === "suspended" || status === "running";
    if (stored.data && wasGoing.current && !isGoing) onEnded(stored.data);
    wasGoing.current = isGoing;
  });
  useEffect(() => progressed(), [status]);
  return (
    <Loaded query={stored}>
      {(result) => (
        <Transcript
          result={result}
          onWhy={(path) => onTrace(result, rowThatChanged(result.trace, path))}
          actions={
            result.trace.rows.length > 0 && (
              <Button small icon={ListTree} onClick={() => onTrace(result, lastWord(result.trace))}>
                Show the trace
              </Button>
            )
          }
        />
      )}
    </Loaded>
  );
}

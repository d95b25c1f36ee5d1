import { Bot, Eraser, FlaskConical, RotateCw } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { useAction, useActing, useRead, type ChatEntry, type ChatFailure, type ChatView } from "@/api";
import {
  Button,
  EmptyState,
  ErrorNotice,
  IconButton,
  Markdown,
  Message,
  Notice,
  Pane,
  plural,
  Row,
  Spinner,
  toast,
} from "@/components";
import { ModelDialog, NoProvider, useModels } from "@/providers";
import { navigate } from "@/shell";
import shared from "../chat/Chat.module.css";
import styles from "./AgentChat.module.css";
import { CallView, type RunHandlers } from "./CallView";
import { MessageBox } from "./MessageBox";
import { useChat } from "./useChat";

const FAILURES: Record<ChatFailure["kind"], string> = {
  rate_limit: "Rate limit",
  timeout: "No reply in time",
  unreachable: "No connection",
  key: "It needs a key",
  provider: "The provider failed",
  not_sent: "Nothing was sent",
  step_limit: "Too many steps",
  stopped: "Stopped",
};

export function AgentChat({ modes, ...handlers }: RunHandlers & { modes: ReactNode }) {
  const chat = useChat();
  const { listed, chosen, choice } = useModels();
  const [choosing, setChoosing] = useState<"only" | "and retry">();
  const view = chat.query.data;
  const hasEntries = !!view?.entries.length;
  const hasModels = !!listed.data?.models.length;

  const actions = (
    <>
      {modes}
      {hasEntries && <IconButton small icon={Eraser} label="Start a new chat" onClick={chat.clear} />}
    </>
  );
  const box = (hasModels || hasEntries) && (
    <MessageBox
      state={view?.state}
      model={chosen}
      onChoose={() => setChoosing("only")}
      onSay={chat.say}
      onStop={chat.stop}
    />
  );
  return (
    <Pane sunken title="Chat" actions={actions} footer={box}>
      {view && hasEntries ? (
        <Thread view={view} {...handlers}>
          {view.failure && (
            <FailureNotice
              failure={view.failure}
              onRetry={() => (choice ? chat.retry(choice) : setChoosing("and retry"))}
              onChoose={() => setChoosing("and retry")}
            />
          )}
        </Thread>
      ) : (
        listed.data && (hasModels ? <Introduction /> : <NoProvider problems={listed.data.problems} />)
      )}
      <ErrorNotice error={chat.query.error ?? listed.error} />
      {choosing && (
        <ModelDialog
          confirm="Use this model"
          onChosen={choosing === "and retry" ? chat.retry : undefined}
          onClose={() => setChoosing(undefined)}
        />
      )}
    </Pane>
  );
}

function Introduction() {
  const code = useActing((acting) => acting.agent);
  const agent = useRead("workspace/status", {}).data?.agents.find((each) => each.code === code);
  return (
    <EmptyState icon={Bot} title={agent ? `Ask ${agent.name}` : "Ask as a user would"}>
      The model gets the text and the tools that the Agents screen shows, and its cards wait for you.
      {!agent && " With no agent chosen under Acting as, it has every skill."}
    </EmptyState>
  );
}

function Thread({ view, children, ...handlers }: RunHandlers & { view: ChatView; children: ReactNode }) {
  const thread = useRef<HTMLDivElement>(null);
  const entries = [...view.entries, ...view.draft];
  const turns = view.entries.filter(({ kind }) => kind === "user").length;

  // It follows what comes in, until the user scrolls up; their next message brings it down again.
  useEffect(() => {
    const [content, pane] = [thread.current, thread.current?.parentElement];
    if (!content || !pane) return;
    let [isFollowing, top] = [true, pane.scrollTop];
    const scrolled = () => {
      const isAtEnd = pane.scrollHeight - pane.scrollTop - pane.clientHeight < 24;
      [isFollowing, top] = [isAtEnd || (isFollowing && pane.scrollTop >= top), pane.scrollTop];
    };
    const growth = new ResizeObserver(() => isFollowing && pane.scrollTo({ top: pane.scrollHeight }));
    growth.observe(content);
    pane.addEventListener("scroll", scrolled);
    return () => {
      growth.disconnect();
      pane.removeEventListener("scroll", scrolled);
    };
  }, [turns]);

  return (
    <div ref={thread} className={styles.thread} role="log" aria-label="Chat">
      {entries.map((entry, index) => (
        <Entry key={index} entry={entry} {...handlers} />
      ))}
      {view.state === "working" && view.draft.length === 0 && (
        <Row className="muted small">
          <Spinner /> Working…
        </Row>
      )}
      {children}
      {view.state === "idle" && <SaveChat />}
    </div>
  );
}

function Entry({ entry, ...handlers }: RunHandlers & { entry: ChatEntry }) {
  if (entry.kind === "call") return <CallView call={entry} {...handlers} />;
  if (entry.kind === "user") return <div className={`${shared.request} ${styles.said}`}>{entry.text}</div>;
  return (
    <div className={styles.reply}>
      {entry.text ? <Markdown text={entry.text} /> : <span className="muted">The agent said nothing.</span>}
    </div>
  );
}

interface FailureProps {
  failure: ChatFailure;
  onRetry: () => void;
  onChoose: () => void;
}

function FailureNotice({ failure: { kind, message }, onRetry, onChoose }: FailureProps) {
  const isPause = kind === "stopped" || kind === "step_limit";
  const actions = (
    <>
      <Button small icon={RotateCw} onClick={onRetry}>
        {isPause ? "Go on" : "Try again"}
      </Button>
      {kind === "key" && (
        <Button small onClick={onChoose}>
          Give a key
        </Button>
      )}
    </>
  );
  const tone = kind === "stopped" ? "neutral" : isPause || kind === "rate_limit" ? "warning" : "danger";
  return (
    <Notice tone={tone} title={FAILURES[kind]} actions={actions}>
      {kind !== "stopped" && <Message text={message} />}
    </Notice>
  );
}

function SaveChat() {
  const save = useAction("tests/save", {
    onSuccess: ({ name, passed, pulled, location: { file } }) => {
      const action = { label: "Show the test", onClick: () => navigate("tests", { test: { file, name } }) };
      const description =
        pulled &&
        `It holds data pulled from ${pulled.servers.join(", ")}, with ${plural(pulled.masked, "personal value")} masked. Read it before you commit it.`;
      const options = { action, ...(description && { description, duration: 15_000 }) };
      if (passed) toast.success(`Saved in ${file}.`, options);
      else toast.warning(`Saved in ${file}, but it does not go the same way on a fresh store.`, options);
    },
  });
  return (
    <Row>
      <Button
        small
        icon={FlaskConical}
        title="Expects these calls, and what they changed, from the same messages"
        busy={save.isPending}
        disabled={save.isSuccess}
        onClick={() => save.mutate({ from: "chat" })}
      >
        {save.isSuccess ? "Saved as a test" : "Save the chat as a test"}
      </Button>
    </Row>
  );
}

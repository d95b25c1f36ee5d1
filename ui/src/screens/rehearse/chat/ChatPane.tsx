import { Eraser, FlaskConical, Play } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useActor, type ListedProcedure, type RunResult, type Skips } from "@/api";
import { IconButton, Pane } from "@/components";
import type { Values } from "@/records";
import { useCommands } from "@/shell";
import { useUnsavedInput } from "@/unsaved";
import type { LiveForm } from "../form/LiveForm";
import { isOpen, useFormState } from "../form/openForms";
import { fullName, useFormName } from "../naming";
import styles from "./Chat.module.css";
import { Composer } from "./Composer";
import { typedInputs, withoutOtherLines } from "./inputs";
import { Introduction } from "./Introduction";
import { withSkips } from "./StandInOffers";
import { TurnView } from "./TurnView";
import type { Request, Turns } from "./useTurns";

interface ChatPaneProps {
  procedure: ListedProcedure | undefined;
  id: number | undefined;
  form: LiveForm | undefined;
  turns: Turns;
  /** Controls that choose another kind of chat. */
  modes?: ReactNode;
  onStart: () => void;
  onEnded: (result: RunResult) => void;
  onTrace: (result: RunResult, row: number | undefined) => void;
}

export function ChatPane({ procedure, id, form, turns, modes, onStart, onEnded, onTrace }: ChatPaneProps) {
  const [skipJava, setSkipJava] = useState(false);
  const name = procedure ? fullName(procedure) : "";
  const actor = useActor();
  const { screen } = useFormState(form);
  const record = useFormName(screen);
  const [typed = {}, setTyped] = useUnsavedInput<Values>(`inputs ${name} ${actor}`);
  const inputs = procedure ? withoutOtherLines(procedure, record.stored, typed) : {};
  const isUnchosen = procedure && !procedure.new && id === undefined;
  const obstacle = isUnchosen ? "Choose a record first." : screen?.locked_by ? "Answer the card first." : undefined;
  const chosenSkips: Skips = { java: skipJava, steps: [], load_hooks: false };

  /** The open form, if it shows what the request is on. Beside a procedure that creates, it may show the last one made. */
  function formFor({ invocation, form: own }: Request) {
    if (own && isOpen(own) && own.store.getState().screen?.id === (invocation.id ?? null)) return own;
    return screen && invocation.procedure === name && (invocation.id ?? null) === screen.id ? form : undefined;
  }

  function send(how: "start" | "tryOut") {
    if (!procedure || obstacle) return;
    const invocation = {
      procedure: name,
      inputs: typedInputs(procedure.inputs, inputs),
      skips: chosenSkips,
      id: procedure.new ? undefined : id,
    };
    onStart();
    const request = { title: procedure.title, record: procedure.new ? undefined : record.own, invocation };
    turns[how](request, formFor(request));
  }

  /** The same request again. What the stopped run saved is taken back, and its approval is not asked a second time. */
  function retry(how: "start" | "tryOut", request: Request, result: RunResult, more: Partial<Skips>) {
    const skips = withSkips(request.invocation.skips ?? chosenSkips, more);
    const retry = how === "start" ? result.run : undefined;
    onStart();
    turns[how](
      { ...request, invocation: { ...request.invocation, retry, skips, approve: result.asked } },
      formFor(request),
    );
  }

  const disabled = !procedure || !!obstacle || turns.isBusy;
  useCommands("Rehearse", [
    { title: "Run the procedure", icon: Play, shortcut: "Mod+Enter", disabled, run: () => send("start") },
    { title: "Trial run", detail: "keeps nothing", icon: FlaskConical, disabled, run: () => send("tryOut") },
  ]);

  const composer = procedure && (
    <Composer
      {...{ procedure, skipJava, obstacle }}
      record={record.stored}
      inputs={inputs}
      isBusy={turns.isBusy}
      onInputs={setTyped}
      onSkipJava={setSkipJava}
      onRun={() => send("start")}
      onTry={() => send("tryOut")}
    />
  );
  const clear = turns.all.length > 0 && <IconButton small icon={Eraser} label="Clear the chat" onClick={turns.clear} />;
  return (
    <Pane
      sunken
      title="Chat"
      actions={
        <>
          {modes}
          {clear}
        </>
      }
      footer={composer}
    >
      {turns.all.length === 0 ? (
        <Introduction procedure={procedure} hasForm={!!form} />
      ) : (
        <div className={styles.thread} role="log" aria-label="Chat">
          {turns.all.map((turn) => (
            <TurnView
              key={`${turn.key} ${actor}`}
              {...{ turn, onEnded, onTrace }}
              isLast={turn === turns.all.at(-1)}
              onRetry={(...asked) => retry(turn.trial ? "tryOut" : "start", ...asked)}
              onTrialAnswer={(answer) =>
                turn.request &&
                turns.tryOut(turn.request, formFor(turn.request), [...(turn.trial?.answers ?? []), answer], turn.key)
              }
            />
          ))}
        </div>
      )}
    </Pane>
  );
}

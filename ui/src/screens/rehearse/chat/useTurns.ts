import { useState } from "react";
import { call, showError, useActor, useRead, type CardAnswer, type RunInvocation, type RunResult } from "@/api";
import type { LiveForm } from "../form/LiveForm";

/** What was asked, in words and as a call. */
export interface Request {
  title: string;
  record: string | undefined;
  invocation: RunInvocation;
  /** The form that it started from, which may no longer be the one shown. */
  form?: LiveForm;
}

/** One request in the chat, with the run that it started. */
export interface Turn {
  key: string;
  /** None for a run that began elsewhere. */
  request?: Request;
  /** Until it ends, a stored run is read again whenever the store changes, since anyone may carry it on. */
  run?: number;
  trial?: { result: RunResult; answers: CardAnswer[] };
}

export type Turns = ReturnType<typeof useTurns>;

/** Activity has the older ones. */
const MOST_TURNS = 12;

/** Each user, and each agent of theirs, has a chat of their own: a turn shows what they may see, and goes on as them. */
export function useTurns() {
  const actor = useActor();
  const [chats, setChats] = useState<ReadonlyMap<string, Turn[]>>(new Map());
  const setTurns = (change: (turns: Turn[]) => Turn[]) =>
    setChats((all) => new Map(all).set(actor, change(all.get(actor) ?? [])));
  const [isBusy, setBusy] = useState(false);
  const cards = useRead("inbox/list", { own: true }).data?.cards ?? [];
  const waiting = cards.filter((card) => card.topic === "run").slice(-MOST_TURNS);

  function work(task: () => Promise<void>) {
    setBusy(true);
    void task()
      .catch(showError)
      .finally(() => setBusy(false));
  }
  /** Makes it the last turn. */
  function put(turn: Turn) {
    setTurns((all) => {
      const earlier = all.find(({ key }) => key === turn.key);
      return [...all.filter((other) => other !== earlier), { ...earlier, ...turn }].slice(-MOST_TURNS);
    });
  }
  const show = (run: number, request?: Request) => put({ key: `run ${run}`, run, ...(request && { request }) });

  // A card that waits comes to the chat, whichever process or earlier window asked for it.
  const [seen, setSeen] = useState<readonly string[]>([]);
  const unseen = waiting.find((card) => !seen.includes(`${card.id} ${actor}`));
  if (unseen) {
    setSeen([...seen, `${unseen.id} ${actor}`]);
    if (unseen.run !== null) show(unseen.run);
  }

  return {
    all: chats.get(actor) ?? [],
    waiting,
    isBusy,
    show,
    /** From `form`, the run starts with its edits. */
    start: (request: Request, form: LiveForm | undefined) =>
      work(async () => {
        const { invocation: run } = request;
        const started = form ? await form.run({ run }) : { invocation: run, result: await call("runs/start", run) };
        if (started) show(started.result.run, { ...request, form, invocation: started.invocation });
      }),
    /** Nothing of a trial is kept, so it goes on by running again with one more answer. */
    tryOut: (request: Request, form: LiveForm | undefined, given: CardAnswer[] = [], key = `trial ${Date.now()}`) =>
      work(async () => {
        const { invocation: run } = request;
        const attempt = async (answers: CardAnswer[]) => {
          const tried = form
            ? await form.tryOut({ run, answers })
            : { invocation: run, result: await call("runs/try", { run, answers }) };
          return tried && { ...tried, answers };
        };
        let tried = await attempt(given);
        // With other edits, the form may ask other questions than those that were answered.
        const isEdited = JSON.stringify(tried?.invocation.open_form) !== JSON.stringify(run.open_form);
        if (tried && given.length > 0 && isEdited) tried = await attempt([]);
        if (!tried) return;
        const { invocation, answers, result } = tried;
        put({ key, request: { ...request, form, invocation }, trial: { answers, result } });
      }),
    clear: () => setTurns((all) => all.filter((turn) => waiting.some((card) => card.run === turn.run))),
  };
}

import { useState } from "react";
import { call, showError, useRead, type CardAnswer, type RunInvocation, type RunResult } from "@/api";

/** What was asked, in words and as a call. */
export interface Request {
  title: string;
  record: string | undefined;
  invocation: RunInvocation;
}

/** One request in the chat, with the run that it started. */
export interface Turn {
  key: string;
  /** None for a run that began elsewhere. */
  request?: Request;
  /** A stored run is read again whenever the store changes, since anyone may carry it on. */
  run?: number;
  trial?: { result: RunResult; answers: CardAnswer[] };
}

export type Turns = ReturnType<typeof useTurns>;

/** Each turn's run is read again at every change to the store. Activity has the older ones. */
const MOST_TURNS = 12;

export function useTurns() {
  const [turns, setTurns] = useState<Turn[]>([]);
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
  const [seen, setSeen] = useState<readonly number[]>([]);
  const unseen = waiting.find((card) => !seen.includes(card.id));
  if (unseen) {
    setSeen([...seen, unseen.id]);
    if (unseen.run !== null) show(unseen.run);
  }

  return {
    all: turns,
    waiting,
    isBusy,
    show,
    start: (request: Request) => work(async () => show((await call("runs/start", request.invocation)).run, request)),
    /** Nothing of a trial is kept, so it goes on by running again with one more answer. */
    tryOut: (request: Request, answers: CardAnswer[] = [], key = `trial ${Date.now()}`) =>
      work(async () => {
        const result = await call("runs/try", { run: request.invocation, answers });
        put({ key, request, trial: { answers, result } });
      }),
    clear: () => setTurns((all) => all.filter((turn) => waiting.some((card) => card.run === turn.run))),
  };
}

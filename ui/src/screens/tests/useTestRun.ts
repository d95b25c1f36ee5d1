import { useState, useSyncExternalStore } from "react";
import { useAction, useRead, type TestReport } from "@/api";
import { subscribe } from "@/api/events";
import type { Conversations } from "./Conversation";
import { isConversation, isFailure } from "./status";

export function keyOf({ file, name }: Pick<TestReport, "file" | "name">): string {
  return `${file}\n${name}`;
}

/** The last run of every test, with the later reruns of its failures laid over it. */
export function useTestRun() {
  const [onChange, setOnChange] = useState(true);
  const whole = useRead("tests/run", { brief: true, coverage: true }, { refreshOn: onChange ? ["reloaded"] : [] });
  const [reruns, setReruns] = useState({ over: 0, tests: new Map<string, TestReport>() });
  const later = reruns.over === whole.dataUpdatedAt ? reruns.tests : new Map<string, TestReport>();
  const rerun = useAction("tests/run", {
    onSuccess: ({ tests }) =>
      setReruns({
        over: whole.dataUpdatedAt,
        tests: new Map([...later, ...tests.map((test) => [keyOf(test), test] as const)]),
      }),
  });
  const changedAt = useLastChange();

  // What a model did holds until the files change. No run of the others repeats it.
  const [spoken, setSpoken] = useState({ since: 0, tests: new Map<string, TestReport>() });
  const heard = spoken.since >= changedAt ? spoken.tests : new Map<string, TestReport>();
  const speak = useAction("tests/run", {
    onSuccess: ({ tests }) =>
      setSpoken({
        since: Date.now(),
        tests: new Map([...heard, ...tests.map((test) => [keyOf(test), test] as const)]),
      }),
  });
  const conversations: Conversations = {
    isPlaying: speak.isPending,
    play: (tests, model) => speak.mutate({ only: tests.map(({ file, name }) => ({ file, name })), model }),
  };

  const tests = whole.data?.tests.map((test) => later.get(keyOf(test)) ?? heard.get(keyOf(test)) ?? test) ?? [];
  const failures = tests.filter((test) => isFailure(test) && !isConversation(test));
  const outdated = !onChange && changedAt > whole.dataUpdatedAt;
  return {
    data: whole.data && { tests, coverage: whole.data.coverage ?? [], duration: whole.data.duration_ms },
    unloaded: whole.data?.unloaded ?? [],
    error: whole.error,
    busy: whole.isFetching || rerun.isPending,
    failures: tests.filter(isFailure).length,
    canRerun: failures.length > 0,
    conversations,
    outdated,
    onChange,
    setOnChange: (wanted: boolean) => {
      setOnChange(wanted);
      if (outdated) void whole.refetch();
    },
    all: () => void whole.refetch(),
    failed: () => rerun.mutate({ only: failures.map(({ file, name }) => ({ file, name })) }),
  };
}

// Files change while another screen is shown, when this one's effects are off.
let lastChange = 0;
subscribe(({ type }) => type === "reloaded" && (lastChange = Date.now()));

function useLastChange(): number {
  return useSyncExternalStore(subscribe, () => lastChange);
}

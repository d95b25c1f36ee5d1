import { MessagesSquare, Square } from "lucide-react";
import { useState } from "react";
import { call, showError, useEvent, type ModelChoice, type TestReport } from "@/api";
import { Button, Facts, Notice, plural, Section } from "@/components";
import { ModelDialog } from "@/providers";
import styles from "./Tests.module.css";

export interface Conversations {
  isPlaying: boolean;
  play: (tests: TestReport[], model: ModelChoice) => void;
}

interface PlayProps {
  tests: TestReport[];
  conversations: Conversations;
  label: string;
}

/** It asks for the model each time, since every try is a paid request. */
export function PlayConversations({ tests, conversations: { isPlaying, play }, label }: PlayProps) {
  const [isChoosing, setChoosing] = useState(false);
  const [progress, setProgress] = useState("");
  useEvent("progress", ({ action, done, total }) => {
    if (action === "tests/run" && total !== null) setProgress(` (try ${done + 1} of ${total})`);
  });
  return (
    <>
      {isPlaying ? (
        <Button small icon={Square} onClick={() => call("tests/stop", {}).catch(showError)}>
          Stop{progress}
        </Button>
      ) : (
        <Button small icon={MessagesSquare} onClick={() => setChoosing(true)}>
          {label}
        </Button>
      )}
      {isChoosing && (
        <ModelDialog
          confirm={`Run ${plural(tests.length, "conversation")}`}
          onChosen={(model) => play(tests, model)}
          onClose={() => setChoosing(false)}
        />
      )}
    </>
  );
}

export function ConversationFacts({ test, conversations }: { test: TestReport; conversations: Conversations }) {
  const { tries, status } = test;
  const again = (label: string) => <PlayConversations tests={[test]} {...{ conversations, label }} />;
  if (!tries) {
    return (
      <Notice tone="neutral" title="Skipped" actions={again("Run it with a model…")}>
        A conversation needs a language model, and none is contacted unless you ask.
      </Notice>
    );
  }
  const transcript = (test.actual as { transcript?: string[] } | null)?.transcript;
  return (
    <Section title="Tries" actions={again("Run it again…")}>
      <Facts
        items={[
          ["Model", tries.model],
          ["Passed", `${tries.passed} of ${tries.repeat}, where ${tries.threshold} must`],
          ["Missed", tries.missed > 0 && tries.missed],
          [
            status === "passed" ? "One that passed" : "One that missed",
            transcript?.map((line, index) => (
              <div key={index} className={styles.line}>
                {line}
              </div>
            )),
          ],
        ]}
      />
    </Section>
  );
}

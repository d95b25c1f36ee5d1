import { Check, ListTree, X } from "lucide-react";
import { useRead, type CardAnswer, type GivenAnswer } from "@/api";
import { CardView } from "@/cards";
import { Button, Loaded, Spinner, Stack } from "@/components";
import { SaveAsTest } from "@/screens/tests/SaveAsTest";
import { navigate } from "@/shell";
import { rowThatChanged } from "../trace/rows";
import styles from "./Chat.module.css";
import { ResultView, type ResultViewProps } from "./ResultView";

/** A question that no card was shown for. */
function Answered({ answer }: { answer: GivenAnswer }) {
  const word = answer.accepted ? "Yes" : "No";
  return (
    <div className={styles.answered}>
      {answer.accepted ? <Check aria-hidden /> : <X aria-hidden />}
      <span>
        “{answer.message}”{" "}
        <span className="muted" title={answer.by ?? undefined}>
          {answer.by ? `The procedure answers ${word}.` : "There was no one to ask."}
        </span>
      </span>
    </div>
  );
}

/** A run's cards and answers in the order in which they came, then its result. */
export function Transcript({ onAnswer, ...props }: ResultViewProps & { onAnswer?: (answer: CardAnswer) => void }) {
  const { cards, answers, status } = props.result;
  // A trial's cards have no ids, so a question's card is found by its turn.
  const questions = cards.filter((card) => card.kind === "question");
  const onCards = answers.filter((answer) => answer.card !== null);
  const said = [
    ...cards.filter((card) => card.kind === "approval"),
    ...answers.map((answer) => questions[onCards.indexOf(answer)] ?? answer),
    ...questions.slice(onCards.length),
  ];
  return (
    <>
      {said.map((each, index) =>
        "kind" in each ? (
          <CardView key={index} card={each} onAnswer={onAnswer} deadline={onAnswer && ""} />
        ) : (
          <Answered key={index} answer={each} />
        ),
      )}
      {status === "running" ? <Spinner /> : status !== "suspended" && <ResultView {...props} />}
    </>
  );
}

/** A stored run, for any screen. Its trace opens in Rehearse. */
export function RunTranscript({ run }: { run: number }) {
  return (
    <Loaded query={useRead("runs/read", { run })}>
      {(result) => (
        <Stack gap={3}>
          <Transcript
            result={result}
            onWhy={(path) => navigate("rehearse", { run, row: rowThatChanged(result.trace, path) })}
            actions={
              <>
                <Button small icon={ListTree} onClick={() => navigate("rehearse", { run })}>
                  Open in Rehearse
                </Button>
                <SaveAsTest from={{ run }} />
              </>
            }
          />
        </Stack>
      )}
    </Loaded>
  );
}

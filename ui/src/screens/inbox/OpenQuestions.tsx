import { CircleCheck } from "lucide-react";
import { useState } from "react";
import { useRead, type OpenQuestion, type StandingAnswer } from "@/api";
import { EmptyState, Loaded, ProblemList, SearchInput, Tabs, UnloadedProcedures, VirtualList } from "@/components";
import styles from "./Inbox.module.css";
import { Production } from "./Production";
import { QuestionTile } from "./QuestionTile";
import { StandingAnswerDialog } from "./StandingAnswerDialog";

/** A list up to this long is taken in at a glance, and needs no filter. */
const FEW = 5;

export function OpenQuestions() {
  const open = useRead("inbox/questions", {}, { keepPrevious: true });
  const [tab, setTab] = useState<"questions" | "production" | "keys">("questions");
  const [proposed, setProposed] = useState<StandingAnswer>();
  const tabs = [
    { id: "questions", label: "Unanswered questions", count: open.data?.questions.length },
    { id: "production", label: "In production" },
    { id: "keys", label: "Keys to review", count: open.data?.keys.length, tone: "warning" },
  ] as const;
  return (
    <Tabs label="The procedures’ questions" tabs={tabs} value={tab} onChange={setTab}>
      <UnloadedProcedures problems={open.data?.unloaded ?? []} consequence="their questions are not listed" />
      <Loaded query={open}>
        {({ questions, keys, unloaded }) => {
          if (tab === "production") return <Production onAlways={setProposed} />;
          if (unloaded.length > 0 && (tab === "questions" ? questions : keys).length === 0) return null;
          if (tab === "questions") return <Questions questions={questions} onAlways={setProposed} />;
          if (keys.length > 0) return <ProblemList problems={keys} />;
          return (
            <EmptyState icon={CircleCheck} title="Every key matches its question">
              A key under <code>interactions</code> is listed here when it overlaps another, or when the form no longer
              asks what it answers.
            </EmptyState>
          );
        }}
      </Loaded>
      {proposed && <StandingAnswerDialog standing={proposed} onClose={() => setProposed(undefined)} />}
    </Tabs>
  );
}

function Questions({ questions, onAlways }: { questions: OpenQuestion[]; onAlways: (it: StandingAnswer) => void }) {
  const [filter, setFilter] = useState("");
  if (questions.length === 0) {
    return (
      <EmptyState icon={CircleCheck} title="No question is left open">
        When a procedure can reach an alert or a prompt that its <code>interactions</code> do not answer, it is listed
        here. One that code raises is listed once a run has met it.
      </EmptyState>
    );
  }
  const shown = questions.filter((question) => wordsOf(question).includes(filter.trim().toLowerCase()));
  return (
    <>
      <div className={styles.introduction}>
        <p className="muted">These go to the user in a chat, and stop a run that has no one to ask.</p>
        {(questions.length > FEW || filter) && (
          <SearchInput label="Filter the questions" value={filter} onChange={setFilter} />
        )}
      </div>
      {shown.length === 0 && <EmptyState title="No question matches">Try a skill, a procedure or a word.</EmptyState>}
      <VirtualList label="Unanswered questions" items={shown} rowHeight={170}>
        {(question) => (
          <div className={styles.entry}>
            <QuestionTile question={question} onAlways={onAlways} />
          </div>
        )}
      </VirtualList>
    </>
  );
}

function wordsOf({ skill, procedure, title, source, message, in_java, last_shown }: OpenQuestion): string {
  return [`${skill}/${procedure}`, title, source, message, ...in_java, last_shown].join("\n").toLowerCase();
}

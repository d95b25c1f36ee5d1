import { Pencil } from "lucide-react";
import { useRead, type RunResult, type TestReport } from "@/api";
import {
  Badge,
  Button,
  Facts,
  Message,
  openSource,
  Pane,
  ProblemList,
  Section,
  sentence,
  SourceView,
  Split,
  ToneIcon,
} from "@/components";
import { ConversationFacts, type Conversations } from "./Conversation";
import { Differences } from "./Differences";
import { isConversation, isFailure, TONES } from "./status";
import styles from "./Tests.module.css";

/** What the result of a run and that of a submit have in common, and what only a run's has. */
type Outcome = { status: string; message: string | null } & Partial<Pick<RunResult, "stand_ins" | "skipped">>;

export function TestPanel({ test, conversations }: { test: TestReport; conversations: Conversations }) {
  const { file, name, status, problems, differences, location } = test;
  const isSpoken = isConversation(test);
  const isBrief = test.passed && !isSpoken;
  // A run of all the tests leaves out what happened in those that pass.
  const alone = useRead("tests/run", isBrief ? { only: [{ file, name }] } : null, { refreshOn: ["reloaded"] });
  const outcome = (test.actual ?? alone.data?.tests[0]?.actual) as Outcome | null | undefined;
  const title = (
    <>
      <ToneIcon tone={TONES[status]} label={isFailure(test) ? "failed" : status} />
      <span className="truncate">{name}</span>
    </>
  );
  const edit = (
    <Button small variant="ghost" icon={Pencil} onClick={() => openSource(location)}>
      Edit
    </Button>
  );
  return (
    <Split id={isBrief ? "passed-test" : "failed-test"} vertical sizes={isBrief ? [190, null] : [null, 210]}>
      <Pane title={title} actions={edit} padded>
        {problems.length > 0 && (
          <Section title="Why it could not be played">
            <ProblemList problems={problems} />
          </Section>
        )}
        {isSpoken && <ConversationFacts {...{ test, conversations }} />}
        {differences.length > 0 && (
          <Section title="Differences" count={differences.length}>
            <Differences differences={differences} linked />
          </Section>
        )}
        {outcome && !isSpoken && (
          <Section title="What happened">
            <Facts
              items={[
                ["Ended as", <Badge key="status">{outcome.status.replaceAll("_", " ")}</Badge>],
                ["Message", outcome.message && <Message text={sentence(outcome.message)} />],
                ["Stand-ins", keys(outcome.stand_ins)],
                ["Skipped", keys(outcome.skipped)],
              ]}
            />
          </Section>
        )}
      </Pane>
      <SourceView at={location} fill />
    </Split>
  );
}

function keys(names: string[] = []) {
  return (
    names.length > 0 &&
    names.map((name) => (
      <div key={name} className={styles.simulated}>
        <code>{name}</code>
      </div>
    ))
  );
}

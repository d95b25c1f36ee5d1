import type { CardAnswer, OpenQuestion, QuestionTally, StandingAnswer } from "@/api";
import { Badge, Button, Facts, plural, Row, SourceLink, Tile, type Tone } from "@/components";
import { navigate } from "@/shell";
import styles from "./Inbox.module.css";
import { advice } from "./wording";

interface QuestionTileProps {
  question: OpenQuestion;
  onAlways: (standing: StandingAnswer) => void;
}

export function QuestionTile({ question, onAlways }: QuestionTileProps) {
  const { skill, procedure, source, message, in_java, location, conditions, last_shown, tally } = question;
  const name = `${skill}/${procedure}`;
  const always = (answer: CardAnswer) => () => onAlways({ skill, procedure, source, message, answer });
  const words = message ?? in_java[0] ?? last_shown ?? "A question that code raises";
  const hint = advice(tally);
  return (
    <Tile role="group" aria-label={`${name}: ${words}`}>
      <p className={styles.words}>{words}</p>
      <Facts
        items={[
          [
            "Procedure",
            <Button
              key="procedure"
              variant="link"
              title="Rehearse it"
              onClick={() => navigate("rehearse", { procedure: name })}
            >
              {name}
            </Button>,
          ],
          [
            message === null ? "Code of" : question.kind === "prompt" ? "Prompt of" : "Alert of",
            <Row key="source" wrap>
              <code>{source}</code>
              {location && <SourceLink at={location} />}
            </Row>,
          ],
          [
            "Asked if",
            conditions.length > 0 &&
              conditions.map((condition, index) => (
                <code key={index} className={styles.condition}>
                  {condition}
                </code>
              )),
          ],
          ["Also asks", in_java.length > 1 && in_java.slice(1).map((other, index) => <p key={index}>{other}</p>)],
          ["Last shown", last_shown !== words && last_shown],
          ["In runs", <History key="history" tally={tally} />],
        ]}
      />
      {hint && <p className="muted small">{hint}</p>}
      <Row wrap>
        <Button onClick={always("accept")}>Always accept</Button>
        <Button onClick={always("refuse")}>Always refuse</Button>
      </Row>
    </Tile>
  );
}

const ENDINGS: [count: keyof QuestionTally, words: string, tone: Tone][] = [
  ["accepted", "yes", "success"],
  ["refused", "no", "danger"],
  ["waiting", "waiting", "warning"],
  ["expired", "expired", "neutral"],
  ["unattended", "with no one to ask", "neutral"],
];

function History({ tally }: { tally: QuestionTally }) {
  if (tally.met === 0) return <span className="muted">Not met yet</span>;
  return (
    <Row gap={1} wrap>
      <span>Met {plural(tally.met, "time")}:</span>
      {ENDINGS.filter(([count]) => tally[count] > 0).map(([count, words, tone]) => (
        <Badge key={count} tone={tone}>
          {tally[count]} {words}
        </Badge>
      ))}
    </Row>
  );
}

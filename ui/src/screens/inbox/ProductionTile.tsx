import { Drama } from "lucide-react";
import {
  actAs,
  useAction,
  useRead,
  type CardAnswer,
  type ProductionEnding,
  type ProductionGroup,
  type StandingAnswer,
} from "@/api";
import { Badge, Button, Facts, formatInstant, Row, Tile, toast, type Tone } from "@/components";
import { Failure, rehearse, Working } from "@/screens/servers/parts";
import styles from "./Inbox.module.css";

const ENDINGS: Record<ProductionEnding, [words: string, tone: Tone]> = {
  unanswered: ["left unanswered", "warning"],
  answered_no: ["answered No", "neutral"],
  not_approved: ["never approved", "warning"],
  declined: ["declined", "neutral"],
  refused: ["refused", "danger"],
  failed: ["failed", "danger"],
};
const MOST_USERS = 5;

interface ProductionTileProps {
  group: ProductionGroup;
  server: string;
  onAlways: (standing: StandingAnswer) => void;
}

export function ProductionTile({ group, server, onAlways }: ProductionTileProps) {
  const { skill, procedure, source, endings, users, latest, question } = group;
  const name = skill ? `${skill}/${procedure}` : procedure;
  const isApproval = latest.ending === "declined" || latest.ending === "not_approved";
  const words = group.words ?? (isApproval ? "Its approval was not given" : "No reason was given");
  const known = useRead("workspace/status", {}).data?.users ?? [];
  const run = { procedure: name, id: latest.id, inputs: latest.inputs };

  function start() {
    const user = known.find(({ login }) => login === latest.user)?.login;
    if (user) actAs({ user, agent: undefined });
    else if (latest.user) toast.info(`It runs as you. Pull the server’s users to run it as ${latest.user}.`);
    return rehearse(run);
  }
  const pull = useAction("pull/for_run", { quiet: true, onSuccess: start });
  const always = (answer: CardAnswer) => () =>
    skill && source && question && onAlways({ skill, procedure, source, message: question.message, answer });

  const when = [latest.id !== null && `#${latest.id}`, latest.at && formatInstant(latest.at)];
  const more = users.length > MOST_USERS ? ` and ${users.length - MOST_USERS} more` : "";
  return (
    <Tile role="group" aria-label={`${name}: ${words}`}>
      <p className={styles.words}>{words}</p>
      <Facts
        items={[
          ["Procedure", name],
          ["Asked by", source && <code key="source">{source}</code>],
          [
            "Runs",
            <Row key="runs" gap={1} wrap>
              {endings.map(([ending, count]) => (
                <Badge key={ending} tone={ENDINGS[ending][1]}>
                  {count} {ENDINGS[ending][0]}
                </Badge>
              ))}
            </Row>,
          ],
          ["Users", users.slice(0, MOST_USERS).join(", ") + more],
          ["Latest", when.filter(Boolean).join(", ")],
          ["Last shown", latest.shown !== words && latest.shown],
          ["Answered now", question?.answer && `The workspace’s procedure always ${question.answer}s it.`],
        ]}
      />
      {!skill && <p className="muted small">This workspace has no such procedure, or has it in several skills.</p>}
      {skill && source && !question && (
        <p className="muted small">The workspace’s form does not ask this in these words, so no answer can name it.</p>
      )}
      {skill && (
        <Row wrap>
          <Button icon={Drama} disabled={pull.isPending} onClick={() => pull.mutate({ server, ...run })}>
            Rehearse this
          </Button>
          {question && !question.answer && (
            <>
              <Button onClick={always("accept")}>Always accept</Button>
              <Button onClick={always("refuse")}>Always refuse</Button>
            </>
          )}
        </Row>
      )}
      {pull.isPending && <Working action="pull/for_run" />}
      <Failure error={pull.error} />
    </Tile>
  );
}

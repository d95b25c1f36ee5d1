import type { ProcedureRights, RightsReview, SkillRights } from "@/api";
import { Badge, Message, Row, Section, sentence, simpleName, Stack } from "@/components";
import styles from "./Agents.module.css";
import { Verdict } from "./Verdict";

export function Abilities({ review: { skills, tools, actions } }: { review: RightsReview }) {
  const linked = skills.filter(({ refusal }) => !refusal);
  const others = skills.filter(({ refusal }) => refusal);
  return (
    <Stack gap={5} className={styles.column}>
      {linked.length === 0 && (
        <p className="muted">
          No skill is linked. List one under <code>skills</code> in the agent’s file: linking the skill is the grant.
        </p>
      )}
      {linked.map((skill) => (
        <Skill key={skill.name} skill={skill} />
      ))}
      {others.length > 0 && (
        <Section title="Skills out of reach" count={others.length}>
          <ul className={styles.abilities}>
            {others.map(({ name, refusal }) => (
              <Ability key={name} name={name} refusal={refusal} />
            ))}
          </ul>
        </Section>
      )}
      <Section title="Tools">
        <ul className={styles.abilities}>
          {tools.map(({ name, refusal }) => (
            <Ability key={name} name={name} refusal={refusal} />
          ))}
        </ul>
      </Section>
      <Section title="Actions" count={actions.length}>
        {actions.length === 0 ? (
          <p className="muted">
            None. An agent opts in with <code>useActions</code>.
          </p>
        ) : (
          <Row wrap gap={1}>
            {actions.map((id) => (
              <Badge key={id}>{id}</Badge>
            ))}
          </Row>
        )}
      </Section>
    </Stack>
  );
}

function Ability({ name, refusal }: { name: string; refusal: string | null }) {
  return (
    <li>
      <Verdict refusal={refusal} />
      <code>{name}</code>
      <span className="muted">{refusal && <Message text={sentence(refusal)} />}</span>
    </li>
  );
}

function Skill({ skill: { title, procedures } }: { skill: SkillRights }) {
  const allowed = procedures.filter(({ refusal }) => !refusal).length;
  return (
    <Section
      title={sentence(`${title} `)}
      actions={
        <span className="muted small">
          {procedures.length === 0 ? "Instructions only" : `Runs ${allowed} of ${procedures.length}`}
        </span>
      }
    >
      <ul className={styles.abilities}>
        {procedures.map((procedure) => (
          <Procedure key={procedure.name} procedure={procedure} />
        ))}
      </ul>
    </Section>
  );
}

function Procedure({ procedure: { name, title, model, right, refusal, rows } }: { procedure: ProcedureRights }) {
  return (
    <li>
      <Verdict refusal={refusal} rows={rows} />
      <span title={name}>{title}</span>
      <span className="muted">
        {refusal ? (
          <Message text={sentence(refusal)} />
        ) : (
          <>
            {right === "create" ? "Creates" : "Updates"} {simpleName(model ?? "")}
            {rows.length > 0 && (
              <>
                , only where <code>{rows.join(" || ")}</code>
              </>
            )}
          </>
        )}
      </span>
    </li>
  );
}

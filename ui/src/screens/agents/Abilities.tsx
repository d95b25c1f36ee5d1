import type { ProcedureRights, RightsReview, SkillRights, ToolRights } from "@/api";
import { Badge, Message, Row, Section, sentence, simpleName, Stack } from "@/components";
import styles from "./Agents.module.css";
import { Verdict } from "./Verdict";

export function Abilities({ review: { skills, tools, actions } }: { review: RightsReview }) {
  const linked = skills.filter(({ refusal }) => !refusal);
  const others = skills.filter(({ refusal }) => refusal);
  const unlisted = tools.filter(({ expected }) => !expected);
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
      <Section title="Tools">
        <ul className={styles.abilities}>
          {tools
            .filter(({ expected }) => expected)
            .map((tool) => (
              <Ability key={tool.name} name={tool.name} refusal={tool.refusal} about={aboutTool(tool)} />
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
      {others.length > 0 && (
        <Section title="Skills out of reach" count={others.length}>
          <ul className={styles.abilities}>
            {others.map(({ name, refusal }) => (
              <Ability key={name} name={name} refusal={refusal} />
            ))}
          </ul>
        </Section>
      )}
      {unlisted.length > 0 && (
        <Section title="Tools out of reach" count={unlisted.length}>
          <Row wrap gap={1}>
            {unlisted.map(({ name, refusal }) => (
              <span key={name} title={refusal ?? undefined}>
                <Badge>{name}</Badge>
              </span>
            ))}
          </Row>
        </Section>
      )}
    </Stack>
  );
}

function aboutTool({ title, changes, asks }: ToolRights): string {
  if (!changes) return title;
  return `${title}, ${asks ? "once the user approves" : "with no approval card"}`;
}

function Ability({ name, refusal, about }: { name: string; refusal: string | null; about?: string }) {
  return (
    <li>
      <Verdict refusal={refusal} />
      <code>{name}</code>
      <span className="muted">{refusal ? <Message text={sentence(refusal)} /> : about}</span>
    </li>
  );
}

function Skill({ skill: { title, procedures, selects_lines, actions } }: { skill: SkillRights }) {
  const allowed = procedures.filter(({ refusal }) => !refusal).length;
  const summary = [
    procedures.length > 0 && `Runs ${allowed} of ${procedures.length}`,
    selects_lines && "Can submit",
    actions.length > 0 && (actions.length === 1 ? "1 action" : `${actions.length} actions`),
  ].filter(Boolean);
  return (
    <Section
      title={sentence(`${title} `)}
      actions={<span className="muted small">{summary.join(" · ") || "Instructions only"}</span>}
    >
      <ul className={styles.abilities}>
        {procedures.map((procedure) => (
          <Procedure key={procedure.name} procedure={procedure} />
        ))}
        {selects_lines && (
          <li>
            <Verdict refusal={null} />
            <span>Choose lines and submit them</span>
            <span className="muted">In a playbook’s room, where its submit rules allow</span>
          </li>
        )}
        {actions.map(({ id, title, kind }) => (
          <li key={id}>
            <Verdict refusal={null} />
            <span title={id}>{title}</span>
            <span className="muted">
              {kind === "read" ? "Reads" : "Proposes a change"}, within its rights on records
            </span>
          </li>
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

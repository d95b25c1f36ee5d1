import { useState } from "react";
import type { RightsReview } from "@/api";
import { Section, Select, Stack } from "@/components";
import styles from "./Agents.module.css";

/** Word for word what an assistant receives over MCP. */
export function ModelText({ review: { instructions, skills } }: { review: RightsReview }) {
  const loadable = skills.filter(({ text }) => text !== null);
  const [chosen, setChosen] = useState<string>();
  const skill = loadable.find(({ name }) => name === chosen) ?? loadable[0];
  return (
    <div className={styles.texts}>
      <Section title="Before it loads a skill">
        <Exact text={instructions} caption="Its instructions, and each skill’s name and description." />
      </Section>
      <Section
        title="After it loads"
        actions={
          skill && (
            <Select
              aria-label="Skill"
              value={skill.name}
              options={loadable.map(({ name }) => ({ value: name, label: name }))}
              onChange={setChosen}
            />
          )
        }
      >
        {skill?.text ? (
          <Exact text={skill.text} caption="The reply to use_skill. It lists only the procedures that may be run." />
        ) : (
          <p className="muted">
            It can load no skill. It needs the <code>use_skill</code> tool, and a skill linked to it.
          </p>
        )}
      </Section>
    </div>
  );
}

function Exact({ text, caption }: { text: string; caption: string }) {
  return (
    <Stack>
      <span className="muted small">{caption}</span>
      <pre className={styles.exact}>{text}</pre>
    </Stack>
  );
}

import { BookOpen } from "lucide-react";
import { useDeferredValue } from "react";
import type { ListedSkill } from "@/api";
import { Badge, Markdown, Pane, Section } from "@/components";
import { useFileText } from "@/editor/useFile";
import { SkillMenu } from "./SkillMenu";
import styles from "./Skills.module.css";

const FRONT_MATTER = /^\s*---[ \t]*\n(?:.*\n)*?---[ \t]*(?:\n|$)/;

function Preview({ file }: { file: string }) {
  const text = useDeferredValue(useFileText(file).text ?? "");
  return (
    <Section title="Preview">
      <Markdown text={text.replace(FRONT_MATTER, "")} />
    </Section>
  );
}

/** What helps to write the open file of a skill. */
export function Beside({ file, skill }: { file: string; skill: ListedSkill }) {
  return (
    <Pane
      sunken
      padded
      title={
        <>
          <BookOpen className={styles.skillIcon} aria-hidden />
          <span className="truncate">{skill.title}</span>
          {!skill.enabled && <Badge>Disabled</Badge>}
        </>
      }
      actions={<SkillMenu skill={skill} file={file} />}
    >
      <p className="muted">{skill.description}</p>
      {/\.md$/i.test(file) && <Preview file={file} />}
    </Pane>
  );
}

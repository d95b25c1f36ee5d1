import { useDeferredValue, useState } from "react";
import { SkillPanel } from "@/actions/SkillPanel";
import type { ListedSkill } from "@/api";
import { Markdown, Notice, Pane, Tabs, type Tab } from "@/components";
import { useFileText } from "@/editor/useFile";
import { StandInList } from "@/screens/stand-ins";
import { proceduresFile } from "./folders";
import { Procedures } from "./Procedures";
import { SkillMenu } from "./SkillMenu";

const FRONT_MATTER = /^\s*---[ \t]*\n(?:.*\n)*?---[ \t]*(?:\n|$)/;

function Preview({ file }: { file: string }) {
  const text = useDeferredValue(useFileText(file).text ?? "");
  return <Markdown text={text.replace(FRONT_MATTER, "")} />;
}

type View = "form" | "preview" | "stand-ins" | "panel";

/** What helps to write the open file of a skill. Each file starts on the tab that suits it. */
export function Beside({ file, skill }: { file: string; skill: ListedSkill }) {
  const [chosen, setChosen] = useState<{ file: string; view: View }>();

  const procedures = proceduresFile([file, ...skill.files]);
  const isProse = /\.md$/i.test(file);
  const prose = isProse ? file : skill.files.find((other) => /\/skill\.md$/i.test(other));
  const tabs = [
    procedures && { id: "form", label: "Form" },
    skill.files.some((other) => /\/ui\.json$/i.test(other)) && { id: "panel", label: "Panel" },
    { id: "preview", label: "Preview" },
    skill.procedures.length > 0 && { id: "stand-ins", label: "Stand-ins" },
  ].filter(Boolean) as Tab<View>[];
  const suited = isProse ? "preview" : /\.(json|groovy)$/i.test(file) ? "panel" : "form";
  const wanted = chosen?.file === file ? chosen.view : suited;
  const view = (tabs.find(({ id }) => id === wanted) ?? tabs[0])?.id ?? "preview";

  return (
    <Pane sunken>
      <Tabs
        label={`The skill ${skill.name}`}
        tabs={tabs}
        value={view}
        onChange={(next) => setChosen({ file, view: next })}
        padded={view === "preview" || view === "panel"}
        actions={<SkillMenu skill={skill} file={file} />}
      >
        {view === "form" && procedures && <Procedures skill={skill} file={procedures} />}
        {view === "panel" && <SkillPanel key={skill.name} skill={skill.name} />}
        {view === "stand-ins" && <StandInList skill={skill.name} />}
        {view === "preview" && !skill.enabled && (
          <Notice tone="neutral">This skill is off: no agent is given it.</Notice>
        )}
        {view === "preview" && prose && <Preview file={prose} />}
      </Tabs>
    </Pane>
  );
}

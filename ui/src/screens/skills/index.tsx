import { BookOpen, FilePlus, Plus, Search } from "lucide-react";
import { useState } from "react";
import { useRead, type ListedSkill, type Location } from "@/api";
import { Button, EmptyState, IconButton, Loaded, Pane, ProblemList, Split, Tabs } from "@/components";
import { useDrafts } from "@/editor/drafts";
import { FileEditor } from "@/editor/FileEditor";
import { navigate, useCommands, useParams } from "@/shell";
import { Beside } from "./Beside";
import { Bundles } from "./Bundles";
import { FileSearch } from "./FileSearch";
import { FileTree } from "./FileTree";
import { proceduresFile } from "./folders";
import { NewFileDialog } from "./NewFileDialog";
import { NewSkillDialog } from "./SkillDialogs";
import styles from "./Skills.module.css";

export interface SkillsParams {
  /** Named from the workspace. */
  file?: string;
  at?: Location;
  side?: "files" | "search" | "problems";
}

function skillOf(file: string | undefined, skills: ListedSkill[]): ListedSkill | undefined {
  return skills.find((skill) => file?.startsWith(`${skill.folder}/`));
}

function firstFile(skills: ListedSkill[]): string | undefined {
  const [largest] = skills.toSorted((a, b) => b.procedures.length - a.procedures.length);
  return largest && (proceduresFile(largest.files) ?? largest.files[0]);
}

export function SkillsScreen() {
  const skills = useRead("skills/list", {}, { keepPrevious: true, refreshOn: ["reloaded"] });
  return <Loaded query={skills}>{(list) => <Skills skills={list.skills} />}</Loaded>;
}

function Skills({ skills }: { skills: ListedSkill[] }) {
  const params = useParams("skills");
  const [lastFile, setLastFile] = useState(() => firstFile(skills));
  const [creating, setCreating] = useState<"skill" | "file">();
  const saved = useRead("files/list", {}, { keepPrevious: true, refreshOn: ["reloaded"] }).data?.files ?? [];
  const problems =
    useRead("workspace/check", {}, { keepPrevious: true, refreshOn: ["reloaded"] }).data?.diagnostics ?? [];
  const unsaved = Object.values(useDrafts()).flatMap((draft) => draft?.file ?? []);

  if (params.file && params.file !== lastFile) setLastFile(params.file);
  const file = params.file ?? lastFile ?? firstFile(skills);
  const side = params.side ?? "files";
  const skill = skillOf(file, skills);
  const show = (next: SkillsParams["side"]) => navigate("skills", { ...params, side: next });
  const open = (at: Location) => navigate("skills", { side, file: at.file, at: { ...at } });

  useCommands("Skills", [
    { title: "New skill…", icon: Plus, run: () => setCreating("skill") },
    { title: "New file…", detail: "an agent, users, records", icon: FilePlus, run: () => setCreating("file") },
    { title: "Search the files", icon: Search, shortcut: "Mod+Shift+F", run: () => show("search") },
  ]);

  const newSkill = (
    <Button icon={Plus} onClick={() => setCreating("skill")}>
      New skill
    </Button>
  );
  return (
    <>
      <Split id="skills" sizes={[250, null, 350]}>
        <Pane
          sunken
          footer={
            <>
              <div className={styles.newSkill}>{newSkill}</div>
              <IconButton label="New file" variant="default" icon={FilePlus} onClick={() => setCreating("file")} />
              <Bundles />
            </>
          }
        >
          <Tabs
            label="Workspace"
            value={side}
            onChange={show}
            tabs={[
              { id: "files", label: "Files" },
              { id: "search", label: "Search" },
              {
                id: "problems",
                label: "Problems",
                count: problems.length,
                tone: problems.some((problem) => problem.severity === "error") ? "danger" : "warning",
              },
            ]}
          >
            {side === "files" && <FileTree {...{ saved, unsaved, skills, problems }} selected={file} />}
            {side === "search" && <FileSearch onOpen={open} />}
            {side === "problems" &&
              (problems.length > 0 ? (
                <ProblemList problems={problems} onOpen={open} />
              ) : (
                <EmptyState title="No problems">Every file is checked again whenever one changes.</EmptyState>
              ))}
          </Tabs>
        </Pane>
        {file ? (
          <FileEditor key={file} file={file} at={params.at} />
        ) : (
          <Pane>
            <EmptyState icon={BookOpen} title="No skills yet" actions={newSkill}>
              A skill is a folder of instructions and procedures for an agent. Create one, then look in Inspect for the
              buttons and fields that its steps will use.
            </EmptyState>
          </Pane>
        )}
        {file && skill && <Beside key={skill.name} file={file} skill={skill} />}
      </Split>
      {creating === "skill" && <NewSkillDialog onClose={() => setCreating(undefined)} />}
      {creating === "file" && (
        <NewFileDialog saved={saved} skill={skill?.folder} onClose={() => setCreating(undefined)} />
      )}
    </>
  );
}

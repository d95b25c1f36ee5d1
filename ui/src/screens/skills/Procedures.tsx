import { ListChecks, Play } from "lucide-react";
import { useState } from "react";
import { useDebounced, useRead, type ListedSkill, type OutlinedProcedure } from "@/api";
import { Button, EmptyState, Select } from "@/components";
import { useCursorLines } from "@/editor/cursorLine";
import { useFileText } from "@/editor/useFile";
import { navigate, useCommands, useParams } from "@/shell";
import { FormSummary } from "./FormSummary";
import { GuardProof } from "./GuardProof";
import styles from "./Skills.module.css";

/** The procedures of the file in the editor, or as they were when its YAML could last be parsed. */
function useOutline(file: string): OutlinedProcedure[] | undefined {
  const text = useDebounced(useFileText(file).text);
  const { data, error } = useRead("editor/outline", text === undefined ? null : { file, text }, { refreshOn: [] });
  const [outline, setOutline] = useState(data);
  if (data && data !== outline) setOutline(data);
  return outline ?? (error ? [] : undefined);
}

/** The procedure that the cursor is in, and the digest of its form. */
export function Procedures({ skill, file }: { skill: ListedSkill; file: string }) {
  const { side } = useParams("skills");
  const procedures = useOutline(file);
  const line = useCursorLines((lines) => lines[file]) ?? 1;
  const { draft } = useFileText(file);
  const current = procedures?.findLast(({ at }) => at.line <= line) ?? procedures?.[0];
  const canRehearse = !!current && skill.procedures.includes(current.name) && !draft;
  const rehearse = () => navigate("rehearse", { procedure: `${skill.name}/${current?.name}` });

  useCommands("This procedure", [
    { title: `Rehearse ${current?.name}`, icon: Play, shortcut: "Mod+R", disabled: !canRehearse, run: rehearse },
  ]);

  if (!procedures) return null;
  if (!current) {
    return (
      <EmptyState icon={ListChecks} title="No procedure yet">
        Write one, or start one from a button in Inspect. Its form then shows here.
      </EmptyState>
    );
  }
  return (
    <>
      <div className={styles.procedure}>
        <Select
          aria-label="Procedure"
          className="grow"
          value={current.name}
          options={procedures.map(({ name }) => ({ value: name, label: name }))}
          onChange={(chosen) => {
            const at = procedures.find(({ name }) => name === chosen)?.at;
            navigate("skills", { side, file, at: at && { ...at } });
          }}
        />
        <Button icon={Play} disabled={!canRehearse} title={draft && "Save the file first"} onClick={rehearse}>
          Rehearse
        </Button>
      </div>
      <GuardProof file={file} procedure={current.name} />
      {current.action ? (
        <FormSummary action={current.action} />
      ) : (
        <EmptyState title="Which form?">
          Give this procedure an <code>action</code>: the action-view that opens its form.
        </EmptyState>
      )}
    </>
  );
}

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { call, useRead, type ListedSkill } from "@/api";
import { Button, Dialog, ErrorNotice, Field, Notice, Select } from "@/components";
import { setDraft, useDrafts } from "@/editor/drafts";
import { navigate } from "@/shell";
import { proceduresFile } from "./folders";

interface NewProcedureProps {
  /** The action-view that opens the form. */
  action: string;
  button: string;
  onClose: () => void;
}

async function draftProcedure(skill: ListedSkill, action: string, button: string) {
  const file = proceduresFile(skill.files) ?? `${skill.folder}/procedures.yaml`;
  const disk = await call("files/read", { file });
  const draft = useDrafts.getState()[file];
  const { text, at } = await call("editor/add_procedure", { file, text: draft?.text ?? disk.text, action, button });
  setDraft(file, { text, base: draft?.base ?? disk.text });
  return at;
}

/** Adds a procedure that clicks a button to a skill, as an unsaved edit, and opens it in the editor. */
export function NewProcedureDialog({ action, button, onClose }: NewProcedureProps) {
  const skills = useRead("skills/list", {}, { refreshOn: ["reloaded"] }).data?.skills;
  const [chosen, setChosen] = useState<string>();
  const skill = skills?.find(({ name }) => name === chosen) ?? skills?.[0];
  const start = useMutation({
    mutationFn: (into: ListedSkill) => draftProcedure(into, action, button),
    onSuccess(at) {
      onClose();
      navigate("skills", { file: at.file, at });
    },
  });
  return (
    <Dialog
      title={`Start a procedure from ${button}`}
      description="It opens in the editor, unsaved, where the check says what guard it needs."
      onClose={onClose}
      onSubmit={() => skill && start.mutate(skill)}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!skill} busy={start.isPending}>
            Start
          </Button>
        </>
      }
    >
      {skills?.length === 0 ? (
        <Notice>A procedure belongs to a skill. Create one on the Skills screen first.</Notice>
      ) : (
        <Field label="Skill">
          <Select
            value={skill?.name ?? ""}
            options={skills?.map(({ name }) => ({ value: name, label: name })) ?? []}
            onChange={setChosen}
          />
        </Field>
      )}
      <ErrorNotice error={start.error} />
    </Dialog>
  );
}

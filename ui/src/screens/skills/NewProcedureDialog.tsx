import { useMutation } from "@tanstack/react-query";
import { call, useRead, type CreateSkillParams, type ListedSkill } from "@/api";
import { Button, Dialog, ErrorNotice, Field, Select } from "@/components";
import { setDraft, useDrafts } from "@/editor/drafts";
import { navigate } from "@/shell";
import { useDialogInput } from "@/unsaved";
import { proceduresFile } from "./folders";
import { BLANK_SKILL, isComplete, NewSkillFields } from "./SkillDialogs";

const NEW_SKILL = "";

interface NewProcedureProps {
  /** The action-view that opens the form. */
  action: string;
  button: string;
  onClose: () => void;
}

interface Typed {
  chosen?: string;
  created: CreateSkillParams;
}

async function draftProcedure(skill: Pick<ListedSkill, "folder" | "files">, action: string, button: string) {
  const file = proceduresFile(skill.files) ?? `${skill.folder}/procedures.yaml`;
  const disk = await call("files/read", { file });
  const draft = useDrafts.getState()[file];
  const { text, at } = await call("editor/add_procedure", { file, text: draft?.text ?? disk.text, action, button });
  setDraft(file, { text, base: draft?.base ?? disk.text });
  return at;
}

/** Adds a procedure that clicks a button to a skill, as an unsaved edit, and opens it in the editor. */
export function NewProcedureDialog({ action, button, ...on }: NewProcedureProps) {
  const skills = useRead("skills/list", {}, { refreshOn: ["reloaded"] }).data?.skills;
  const [typed, setTyped, onClose] = useDialogInput<Typed>("new procedure", { created: BLANK_SKILL }, on.onClose);
  const { chosen, created } = typed;
  const skill = chosen === NEW_SKILL ? undefined : (skills?.find(({ name }) => name === chosen) ?? skills?.[0]);
  const isReady = !!skill || isComplete(created);
  const start = useMutation({
    async mutationFn() {
      const into = skill ?? (await call("skills/create", { ...created, name: created.name.trim() }));
      return draftProcedure({ files: [], ...into }, action, button);
    },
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
      onSubmit={() => isReady && start.mutate()}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!isReady} busy={start.isPending}>
            Start
          </Button>
        </>
      }
    >
      <Field label="Skill">
        <Select
          value={skill?.name ?? NEW_SKILL}
          options={[
            ...(skills ?? []).map(({ name }) => ({ value: name, label: name })),
            { value: NEW_SKILL, label: "A new skill…" },
          ]}
          onChange={(next) => setTyped({ created, chosen: next })}
        />
      </Field>
      {skills && !skill && <NewSkillFields value={created} onChange={(next) => setTyped({ chosen, created: next })} />}
      <ErrorNotice error={start.error} />
    </Dialog>
  );
}

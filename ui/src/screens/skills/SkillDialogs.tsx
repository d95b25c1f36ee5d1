import { useState } from "react";
import { useAction, type ListedSkill } from "@/api";
import { baseName, Button, Dialog, ErrorNotice, Field, TextArea, TextInput } from "@/components";
import { navigate } from "@/shell";

const NAME_HINT = "Lower-case letters, digits and hyphens. It is also the folder's name.";

interface FooterProps {
  action: string;
  ready: boolean;
  busy: boolean;
  onClose: () => void;
}

function Footer({ action, ready, busy, onClose }: FooterProps) {
  return (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!ready} busy={busy}>
        {action}
      </Button>
    </>
  );
}

export function NewSkillDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState("");
  const [description, setDescription] = useState("");
  const create = useAction("skills/create", {
    quiet: true,
    onSuccess({ folder }) {
      onClose();
      navigate("skills", { file: `${folder}/SKILL.md` });
    },
  });
  return (
    <Dialog
      title="New skill"
      onClose={onClose}
      onSubmit={() => create.mutate({ name: name.trim(), description })}
      footer={
        <Footer action="Create" ready={!!name && !!description.trim()} busy={create.isPending} onClose={onClose} />
      }
    >
      <Field label="Name" hint={NAME_HINT} required>
        <TextInput value={name} onChange={setName} />
      </Field>
      <Field label="Description" hint="An agent reads this to decide whether to load the skill." required>
        <TextArea value={description} onChange={setDescription} />
      </Field>
      <ErrorNotice error={create.error} />
    </Dialog>
  );
}

export function RenameSkillDialog({ skill, file, onClose }: { skill: ListedSkill; file: string; onClose: () => void }) {
  const [to, setTo] = useState(baseName(skill.folder));
  const rename = useAction("skills/rename", {
    quiet: true,
    onSuccess({ folder }) {
      onClose();
      navigate("skills", { file: folder + file.slice(skill.folder.length) });
    },
  });
  return (
    <Dialog
      title={`Rename ${skill.name}`}
      description="Agents that link the skill follow it. A test or a playbook that names it will show a problem."
      onClose={onClose}
      onSubmit={() => rename.mutate({ name: skill.name, to: to.trim() })}
      footer={<Footer action="Rename" ready={!!to && to !== skill.name} busy={rename.isPending} onClose={onClose} />}
    >
      <Field label="Name" hint={NAME_HINT} required>
        <TextInput value={to} onChange={setTo} />
      </Field>
      <ErrorNotice error={rename.error} />
    </Dialog>
  );
}

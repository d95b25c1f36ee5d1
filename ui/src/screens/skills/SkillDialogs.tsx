import { useMutation } from "@tanstack/react-query";
import { call, useAction, useRead, type CreateSkillParams, type ListedSkill, type Location } from "@/api";
import {
  baseName,
  Button,
  Consequences,
  Dialog,
  ErrorNotice,
  Field,
  Message,
  plural,
  TextArea,
  TextInput,
  toast,
} from "@/components";
import { draftsIn, moveDrafts, setDraft } from "@/editor/drafts";
import { navigate } from "@/shell";
import { inTurn, setAside, useDialogInput } from "@/unsaved";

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

export const BLANK_SKILL: CreateSkillParams = { name: "", description: "" };

export function isComplete({ name, description }: CreateSkillParams): boolean {
  return !!name.trim() && !!description.trim();
}

export function NewSkillFields({
  value,
  onChange,
}: {
  value: CreateSkillParams;
  onChange: (value: CreateSkillParams) => void;
}) {
  return (
    <>
      <Field label="Name" hint={NAME_HINT} required>
        <TextInput value={value.name} onChange={(name) => onChange({ ...value, name })} />
      </Field>
      <Field label="Description" hint="An agent reads this to decide whether to load the skill." required>
        <TextArea value={value.description} onChange={(description) => onChange({ ...value, description })} />
      </Field>
    </>
  );
}

export function NewSkillDialog(props: { onClose: () => void }) {
  const [skill, setSkill, onClose] = useDialogInput("new skill", BLANK_SKILL, props.onClose);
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
      onSubmit={() => create.mutate({ ...skill, name: skill.name.trim() })}
      footer={<Footer action="Create" ready={isComplete(skill)} busy={create.isPending} onClose={onClose} />}
    >
      <NewSkillFields value={skill} onChange={setSkill} />
      <ErrorNotice error={create.error} />
    </Dialog>
  );
}

/** What names the skill, and the cards that wait on its procedures. */
function useUses({ name }: ListedSkill) {
  const uses = useRead("skills/uses", { name });
  const cards = useRead("inbox/list", {}).data?.cards ?? [];
  return { uses, waiting: cards.filter(({ procedure }) => procedure?.startsWith(`${name}/`)).length };
}

function inFiles(places: Location[], consequence: string) {
  const files = [...new Set(places.map(({ file }) => file))];
  return files.length > 0 && <Message text={`${consequence}: ${files.map((file) => `\`${file}\``).join(", ")}`} />;
}

function strandedCards(waiting: number) {
  return (
    waiting > 0 && `${plural(waiting, "card waits", "cards wait")} on its procedures, whose runs will not carry on.`
  );
}

export function RenameSkillDialog({ skill, file, ...on }: { skill: ListedSkill; file: string; onClose: () => void }) {
  const [to, setTo, onClose] = useDialogInput(`rename ${skill.folder}`, baseName(skill.folder), on.onClose);
  const { uses, waiting } = useUses(skill);
  const rename = useAction("skills/rename", {
    quiet: true,
    onSuccess({ folder }) {
      onClose();
      moveDrafts(skill.folder, folder);
      navigate("skills", { file: folder + file.slice(skill.folder.length) });
    },
  });
  return (
    <Dialog
      title={`Rename ${skill.name}`}
      description="Its folder, its name in SKILL.md, its unsaved edits and its upgrade review all follow."
      onClose={onClose}
      onSubmit={() => rename.mutate({ name: skill.name, to: to.trim() })}
      footer={<Footer action="Rename" ready={!!to && to !== skill.name} busy={rename.isPending} onClose={onClose} />}
    >
      <Field label="Name" hint={NAME_HINT} required>
        <TextInput value={to} onChange={setTo} />
      </Field>
      {uses.data && (
        <Consequences
          items={[
            inFiles(uses.data.agents, "The agents that link it are changed too"),
            inFiles(uses.data.by_name, "These keep the old name, and fail until you change it"),
            strandedCards(waiting),
          ]}
        />
      )}
      <ErrorNotice error={rename.error ?? uses.error} />
    </Dialog>
  );
}

export function DeleteSkillDialog({ skill, onClose }: { skill: ListedSkill; onClose: () => void }) {
  const { name, folder, procedures } = skill;
  const { uses, waiting } = useUses(skill);
  const remove = useMutation({
    async mutationFn() {
      for (const { file, text } of draftsIn(folder)) {
        await setAside({ name: file, text, title: `Discarded the edits of ${baseName(file)}` });
        setDraft(file, undefined);
      }
      return inTurn(() => call("skills/delete", { name }));
    },
    onSuccess(aside) {
      onClose();
      toast.success(`Deleted ${name}`, { description: `Its files are in ${aside.folder}.` });
    },
  });
  const unsaved = draftsIn(folder).length;
  return (
    <Dialog
      title={`Delete the skill ${name}?`}
      description="Its folder is moved to .greenroom/deleted, from where you can take it back."
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="danger" disabled={uses.isPending} busy={remove.isPending} onClick={() => remove.mutate()}>
            Delete
          </Button>
        </>
      }
    >
      <Consequences
        items={[
          procedures.length > 0 && `Its ${plural(procedures.length, "procedure")} can no longer be run.`,
          unsaved > 0 && `The unsaved edits of ${plural(unsaved, "file")} are copied to .greenroom/discarded.`,
          uses.data && inFiles(uses.data.agents, "These agents lose it"),
          uses.data && inFiles([...uses.data.by_name, ...uses.data.by_procedure], "These use it, and will fail"),
          strandedCards(waiting),
        ]}
      />
      <ErrorNotice error={remove.error ?? uses.error} />
    </Dialog>
  );
}

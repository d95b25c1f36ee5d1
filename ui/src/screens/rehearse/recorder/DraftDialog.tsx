import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { useDebounced, useRead, type RecordingChoices, type RecordingDraft, type SavedRecording } from "@/api";
import { Button, CodeView, confirm, Dialog, ErrorNotice, Field, Loaded, Select, Stack, TextInput } from "@/components";
import type { LiveForm } from "../form/LiveForm";
import { Answers, Inputs } from "./DraftChoices";
import styles from "./Recorder.module.css";
import { Verdict } from "./Verdict";

interface DraftDialogProps {
  form: LiveForm;
  /** The skill to offer first. Without one, a new skill is. */
  skill: string | undefined;
  onSaved: (saved: SavedRecording) => void;
}

const NEW_SKILL = "";
const UNTITLED = "Recorded procedure";

function nameFor(title: string, separator: string): string {
  const words = title
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return (words ?? ["recorded"]).join(separator);
}

/** What a recording becomes: the user's choices on the left, and on the right the entry and how its replay went. */
export function DraftDialog({ form, skill: usual, onSaved }: DraftDialogProps) {
  const skills = useRead("skills/list", {}, { refreshOn: ["reloaded"] }).data?.skills.filter((it) => it.enabled) ?? [];
  const [typed, setTyped] = useState<RecordingChoices>({ name: "", title: "", inputs: {}, interactions: [] });
  const [skill, setSkill] = useState(usual ?? NEW_SKILL);
  const [newSkill, setNewSkill] = useState("");
  const choices = useMemo(() => {
    const title = typed.title.trim() || UNTITLED;
    return { ...typed, title, name: typed.name.trim() || nameFor(title, "_") };
  }, [typed]);
  const settled = useDebounced(choices);
  const suggestedSkill = nameFor(choices.title, "-");

  const draft = useQuery({
    queryKey: ["recorder/draft", form.store.getState().screen?.form, settled],
    queryFn: () => form.call("recorder/draft", { choices: settled }),
    placeholderData: keepPreviousData,
  });
  // A choice that is refused must stay in view, to be corrected.
  const [offered, setOffered] = useState<RecordingDraft>();
  if (draft.data && !offered) setOffered(draft.data);
  const save = useMutation({
    mutationFn: () => form.call("recorder/save", { choices, skill: skill || newSkill.trim() || suggestedSkill }),
    onSuccess(saved) {
      form.dropDraft();
      onSaved(saved);
    },
  });
  async function discard() {
    const message = "Its steps are lost. What the form saved stays in the store.";
    if (await confirm({ title: "Discard the recording?", message, action: "Discard", danger: true })) form.dropDraft();
  }
  const change = (more: Partial<RecordingChoices>) => setTyped({ ...typed, ...more });

  return (
    <Dialog
      wide
      steady
      title="Save the recording as a procedure"
      onClose={discard}
      onSubmit={() => save.mutate()}
      notice={
        save.error && (
          <div className={styles.refusal}>
            <ErrorNotice error={save.error} />
          </div>
        )
      }
      footer={
        <>
          <Button onClick={discard}>Discard</Button>
          <Button type="submit" variant="primary" disabled={!draft.data} busy={save.isPending}>
            {draft.data?.replay.is_same === false ? "Save it all the same" : "Save the procedure"}
          </Button>
        </>
      }
    >
      <div className={styles.draft}>
        <Stack gap={3}>
          <Field label="Title">
            <TextInput value={typed.title} placeholder={UNTITLED} onChange={(title) => change({ title })} />
          </Field>
          <div className={styles.pair}>
            <Field label="Name">
              <TextInput value={typed.name} placeholder={choices.name} onChange={(name) => change({ name })} />
            </Field>
            <Field label="Skill">
              <Select
                value={skill}
                options={[
                  ...skills.map(({ name }) => ({ value: name, label: name })),
                  { value: NEW_SKILL, label: "A new skill…" },
                ]}
                onChange={setSkill}
              />
            </Field>
          </div>
          {skill === NEW_SKILL && (
            <Field label="The new skill's name">
              <TextInput value={newSkill} placeholder={suggestedSkill} onChange={setNewSkill} />
            </Field>
          )}
          {offered && (
            <Inputs values={offered.values} inputs={typed.inputs} onChange={(inputs) => change({ inputs })} />
          )}
          {offered && (
            <Answers
              answers={offered.answers}
              written={typed.interactions}
              onChange={(interactions) => change({ interactions })}
            />
          )}
        </Stack>
        <Stack>
          <Loaded query={draft}>
            {(drafted) => (
              <>
                <Verdict draft={drafted} />
                <CodeView file="yaml" text={drafted.text.trimEnd()} />
              </>
            )}
          </Loaded>
        </Stack>
      </div>
    </Dialog>
  );
}

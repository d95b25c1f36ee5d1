import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { useDebounced, useRead, type RecordingChoices, type RecordingDraft, type SavedRecording } from "@/api";
import { Button, CodeView, confirm, Dialog, ErrorNotice, Field, Loaded, Select, Stack, TextInput } from "@/components";
import { useUnsavedInput } from "@/unsaved";
import { draftKey } from "../form/keptForms";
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

interface Typed {
  typed: RecordingChoices;
  skill: string;
  newSkill: string;
}

const NO_CHOICES: RecordingChoices = { name: "", title: "", inputs: {}, interactions: [] };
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
  const formName = form.store.getState().screen?.form;
  const [kept, keep] = useUnsavedInput<Partial<Typed>>(draftKey(formName));
  const { typed = NO_CHOICES, skill = usual ?? NEW_SKILL, newSkill = "" } = kept ?? {};
  const choices = useMemo(() => {
    const title = typed.title.trim() || UNTITLED;
    return { ...typed, title, name: typed.name.trim() || nameFor(title, "_") };
  }, [typed]);
  const settled = useDebounced(choices);
  const suggestedSkill = nameFor(choices.title, "-");

  const draft = useQuery({
    queryKey: ["recorder/draft", formName, settled],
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
  const change = (more: Partial<RecordingChoices>) => keep({ ...kept, typed: { ...typed, ...more } });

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
                onChange={(next) => keep({ ...kept, skill: next })}
              />
            </Field>
          </div>
          {skill === NEW_SKILL && (
            <Field label="The new skill's name">
              <TextInput
                value={newSkill}
                placeholder={suggestedSkill}
                onChange={(next) => keep({ ...kept, newSkill: next })}
              />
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

import { useMutation } from "@tanstack/react-query";
import { call } from "@/api";
import { Button, Dialog, ErrorNotice, Field, Select, TextInput } from "@/components";
import { setDraft, useDrafts } from "@/editor/drafts";
import { navigate } from "@/shell";
import { useDialogInput } from "@/unsaved";
import { WORKSPACE_TEMPLATES } from "./templates";

/** Opens a file that does not exist yet, as an unsaved edit. */
export function startFile(file: string, text: string) {
  if (!useDrafts.getState()[file]) setDraft(file, { text, base: "" });
  navigate("skills", { file });
}

async function startNewFile(file: string, text: string) {
  const { exists, editable } = await call("files/read", { file });
  if (exists) throw new Error(`There is already a file ${file}. Choose another name.`);
  if (!editable) throw new Error("End the name with .md, .yaml, .json, .groovy or .txt.");
  startFile(file, text);
}

/** `saved` are the files that exist, and `skill` is the folder of the skill that is open. */
export function NewFileDialog({ saved, skill, ...on }: { saved: string[]; skill?: string; onClose: () => void }) {
  const reference = { label: "A reference for this skill", file: `${skill}/references/notes.md`, text: "" };
  const kinds = [...WORKSPACE_TEMPLATES.filter(({ file }) => !saved.includes(file)), ...(skill ? [reference] : [])];
  const first = kinds[0]?.file ?? "";
  const [{ usual, file }, setTyped, onClose] = useDialogInput("new file", { usual: first, file: first }, on.onClose);
  const kind = kinds.find((each) => each.file === usual) ?? kinds[0];
  const start = useMutation({ mutationFn: () => startNewFile(file.trim(), kind?.text ?? ""), onSuccess: onClose });
  return (
    <Dialog
      title="New file"
      description="It opens in the editor, and exists once you save it."
      onClose={onClose}
      onSubmit={() => start.mutate()}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!file.trim()} busy={start.isPending}>
            Start
          </Button>
        </>
      }
    >
      <Field label="Kind">
        <Select
          value={kind?.file ?? ""}
          options={kinds.map(({ file, label }) => ({ value: file, label }))}
          onChange={(next) => setTyped({ usual: next, file: next })}
        />
      </Field>
      <Field label="Path" hint="From the workspace’s folder." required>
        <TextInput value={file} onChange={(next) => setTyped({ usual, file: next })} />
      </Field>
      <ErrorNotice error={start.error} />
    </Dialog>
  );
}

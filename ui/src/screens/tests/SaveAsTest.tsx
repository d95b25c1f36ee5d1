import { FlaskConical } from "lucide-react";
import { useState } from "react";
import { useAction, useRead, type PulledData, type TestDraft, type TestOrigin } from "@/api";
import {
  Button,
  Checkbox,
  CodeView,
  Dialog,
  Field,
  Loaded,
  Notice,
  plural,
  sentence,
  Stack,
  TextInput,
  toast,
} from "@/components";
import { navigate } from "@/shell";
import { useDialogInput } from "@/unsaved";
import { Differences } from "./Differences";
import styles from "./Tests.module.css";

/** Turns a run or a submit into a scenario. */
export function SaveAsTest({ from }: { from: TestOrigin }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button small icon={FlaskConical} onClick={() => setOpen(true)}>
        Save as test
      </Button>
      {open && <SaveDialog from={from} onClose={() => setOpen(false)} />}
    </>
  );
}

function SaveDialog({ from, ...on }: { from: TestOrigin; onClose: () => void }) {
  const [masked, setMasked] = useState(true);
  const draft = useRead("tests/draft", { from, unmasked: !masked });
  const [name, setName, onClose] = useDialogInput("save as test", "", on.onClose);
  const save = useAction("tests/save", {
    quiet: true,
    onSuccess: ({ name: saved, location: { file } }) => {
      const show = () => navigate("tests", { test: { file, name: saved } });
      toast.success(`Saved in ${file}.`, { action: { label: "Show the test", onClick: show } });
      onClose();
    },
  });
  const fails = !!draft.data?.differences.length;
  return (
    <Dialog
      wide
      title="Save as test"
      description={
        draft.data ? `It is added at the end of ${draft.data.file}.` : "It is first played on a fresh store."
      }
      onClose={onClose}
      onSubmit={() => draft.data && save.mutate({ from, name, unmasked: !masked })}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" type="submit" disabled={!draft.data} busy={save.isPending}>
            {fails ? "Save the failing test" : "Save the test"}
          </Button>
        </>
      }
    >
      <Stack gap={3}>
        <Field label="Name" error={save.error && sentence(save.error.message)}>
          <TextInput value={name} placeholder={draft.data?.name} onChange={setName} />
        </Field>
        {(draft.data?.pulled || !masked) && (
          <Notice tone={masked ? "info" : "warning"} title="This copies pulled records into a file that git tracks">
            <Stack gap={2}>
              {draft.data?.pulled && <span>{describePulled(draft.data.pulled)}</span>}
              <Checkbox label="Mask names, emails, phones and bank details" value={masked} onChange={setMasked} />
            </Stack>
          </Notice>
        )}
        <Loaded query={draft}>{(data) => <Preview draft={data} />}</Loaded>
      </Stack>
    </Dialog>
  );
}

function describePulled({ records, servers, masked }: PulledData) {
  const values = masked ? `with ${plural(masked, "value")} masked` : "with nothing masked";
  return `It holds ${plural(records, "record")} from ${servers.join(" and ")}, ${values}. Read it before you commit: amounts and free text stay.`;
}

function Preview({ draft: { text, records, differences } }: { draft: TestDraft }) {
  const given = records ? `with ${plural(records, "record")} of its own` : "on the starting records alone";
  return (
    <>
      {differences.length === 0 ? (
        <Notice tone="success">It passes on a fresh store, {given}.</Notice>
      ) : (
        <>
          <Notice tone="warning" title="It does not go the same way on a fresh store">
            The files may have changed since, or a starting record that it counts may have been deleted.
          </Notice>
          <Differences differences={differences} />
        </>
      )}
      <div className={styles.preview}>
        <CodeView
          file="yaml"
          text={text
            .slice(text.indexOf("\n") + 1)
            .replace(/^ {2}/gm, "")
            .trimEnd()}
        />
      </div>
    </>
  );
}

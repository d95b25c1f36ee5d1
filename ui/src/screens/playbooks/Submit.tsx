import { Send } from "lucide-react";
import { useState } from "react";
import {
  useAction,
  useDebounced,
  useRead,
  type ApprovalSetback,
  type RoomView,
  type Submission,
  type SubmitPreview,
} from "@/api";
import { Button, Dialog, Field, Loaded, Message, Notice, Pane, Section, Select, sentence, Stack } from "@/components";
import { SaveAsTest } from "@/screens/tests/SaveAsTest";
import { navigate } from "@/shell";
import { Calls } from "./Calls";
import { answersSaved, useSubmitForm } from "./forms";
import styles from "./Playbooks.module.css";
import { RecapCard } from "./RecapCard";
import { Submitters } from "./Submitters";
import { TypedField, type Answers } from "./TypedField";

export function Submit({ room }: { room: RoomView }) {
  const [form, setForm] = useSubmitForm(room);
  const preview = useRead("rooms/preview", { room: room.id, form: useDebounced(form) }, { keepPrevious: true });
  if (room.problem) return <Pane title="Submit">{null}</Pane>;
  return (
    <Loaded query={preview}>{(seen) => <Guard room={room} preview={seen} form={form} onChange={setForm} />}</Loaded>
  );
}

interface GuardProps {
  room: RoomView;
  preview: SubmitPreview;
  form: Answers;
  onChange: (form: Answers) => void;
}

function Guard({ room, preview, form, onChange }: GuardProps) {
  const [by, setBy] = useState(room.submitter ?? room.owner ?? "anonymous");
  const [outcome, setOutcome] = useState<{ submission: Submission; by: string; token: string }>();
  const { token } = preview.recap;
  const submit = useAction("rooms/submit", { onSuccess: (submission) => setOutcome({ submission, by, token }) });
  const send = (confirmed?: string) =>
    void answersSaved().then(() => submit.mutate({ room: room.id, form, by, confirmed }));
  // What was said of another submitter, or of other lines, no longer holds.
  const last = outcome?.by === by && outcome.token === token ? outcome.submission : undefined;
  const recap = outcome?.submission.recap;
  const submitters = preview.submitters.rows.filter(({ mode }) => mode === null);

  const footer = (
    <Stack className={styles.submitBar}>
      {(last?.status === "refused" || (last?.status === "partial" && !last.receipt)) && (
        <Notice
          tone="danger"
          title={last.status === "refused" ? "Refused" : "Not sent"}
          actions={<SaveAsTest from={{ attempt: { room: room.id, by, form } }} />}
        >
          <Message text={sentence(last.message)} />
        </Notice>
      )}
      <div className={styles.submitRow}>
        <Field label="Submit as">
          <Select value={by} options={submitters.map((row) => ({ value: row.by, label: row.name }))} onChange={setBy} />
        </Field>
        <Button variant="primary" icon={Send} busy={submit.isPending} onClick={() => send()}>
          Submit
        </Button>
      </div>
    </Stack>
  );
  return (
    <Pane title="Submit" actions={<strong>Total {preview.recap.total}</strong>} footer={footer} padded>
      <Stack gap={4}>
        {room.setback && <Setback setback={room.setback} />}
        <Remarks room={room} preview={preview} by={by} />
        {room.form.length > 0 && (
          <div className={styles.fields}>
            {room.form.map((field) => (
              <TypedField
                key={field.name}
                field={field}
                answers={form}
                error={outcome || form[field.name] ? preview.field_errors[field.name] : undefined}
                onChange={onChange}
              />
            ))}
          </div>
        )}
        <Section title="Who can submit">
          <Submitters table={preview.submitters} />
        </Section>
        {preview.recap.lines.length + room.tasks.filter((task) => !task.kind).length > 0 && (
          <Section title="Requests, in order" count={preview.calls.length}>
            <Calls calls={preview.calls} />
          </Section>
        )}
      </Stack>
      {recap && (
        <Dialog
          title="Confirm the recap?"
          description={`${submitters.find((row) => row.by === by)?.name ?? by} is asked this before anything is sent.`}
          onClose={() => setOutcome(undefined)}
          onSubmit={() => send(recap.token)}
          footer={
            <>
              <Button onClick={() => setOutcome(undefined)}>Go back</Button>
              <Button variant="primary" type="submit" busy={submit.isPending}>
                Confirm and submit
              </Button>
            </>
          }
        >
          <RecapCard recap={recap} />
        </Dialog>
      )}
    </Pane>
  );
}

function Setback({ setback }: { setback: ApprovalSetback }) {
  if (setback.kind === "declined") {
    return (
      <Notice tone="danger" title={`Declined by ${setback.by}`}>
        {setback.message} Nothing was sent.
      </Notice>
    );
  }
  return (
    <Notice tone="warning" title="The request for approval was withdrawn">
      The {setback.kind === "lines_changed" ? "lines" : "answers"} have changed since it was made. Submit again.
    </Notice>
  );
}

function Remarks({ room, preview, by }: { room: RoomView; preview: SubmitPreview; by: string }) {
  if (preview.obstacle) {
    return (
      <Notice tone="info">
        <Message text={sentence(preview.obstacle)} />
      </Notice>
    );
  }
  const inbox = <Button onClick={() => navigate("inbox")}>Open the Inbox</Button>;
  return (
    <>
      {preview.warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          <Message text={warning} />
        </Notice>
      ))}
      {preview.approvals.map(({ policy, message, approvers }) => {
        const asked = room.waiting.find((wanted) => wanted.policy === policy);
        const others = asked?.approvers ?? approvers.filter((login) => login !== by);
        return (
          <Notice key={policy} tone="warning" title={message} actions={asked && inbox}>
            {others.length === 0
              ? `Only ${by} could approve it, so someone else must submit it.`
              : `${asked ? "It is waiting for" : "It will need"} the approval of ${others.join(" or ")}.`}
            {asked && " A change to the lines or the answers withdraws the request."}
          </Notice>
        );
      })}
    </>
  );
}

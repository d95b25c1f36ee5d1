import { useState } from "react";
import { useAction, type ServerView } from "@/api";
import { Button, Dialog, Field, Notice, Stack, TextInput } from "@/components";
import { refresh } from "./refresh";

export function DisposableDialog({ server, onClose }: { server: ServerView; onClose: () => void }) {
  const [typed, setTyped] = useState("");
  const mark = useAction("servers/mark_disposable", { onSuccess: () => refresh("servers/list").then(onClose) });
  const isConfirmed = typed.trim() === server.name;
  return (
    <Dialog
      title={`Is ${server.name} disposable?`}
      onClose={onClose}
      onSubmit={() => isConfirmed && mark.mutate({ server: server.name, typed_name: typed })}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="danger" type="submit" disabled={!isConfirmed} busy={mark.isPending}>
            Mark as disposable
          </Button>
        </>
      }
    >
      <Stack gap={3}>
        <Notice tone="warning" title="A server has no dry run">
          Verifying really runs the procedure on <code>{server.url}</code>. It changes records, uses up numbers and may
          send mail, and Greenroom cannot undo that. Mark only a copy that may be spoiled.
        </Notice>
        <Field label="The server’s name" hint={`Type ${server.name} to confirm.`}>
          <TextInput autoComplete="off" value={typed} onChange={setTyped} />
        </Field>
      </Stack>
    </Dialog>
  );
}

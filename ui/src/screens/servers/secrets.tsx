import { useState } from "react";
import { call, type ServerView } from "@/api";
import { Button, Checkbox, Dialog, ErrorNotice, Field, Stack, TextInput, toast } from "@/components";
import { refresh } from "./refresh";

export interface TypedSecret {
  text: string;
  keychain: boolean;
}

export const NO_SECRET: TypedSecret = { text: "", keychain: true };

export function secretKind({ user }: Pick<ServerView, "user">): string {
  return user === null ? "API key" : "password";
}

export async function giveSecret(server: string, { text, keychain }: TypedSecret) {
  const { keychain_problem } = await call("servers/set_secret", { server, password: text, keychain });
  if (keychain_problem) {
    toast.warning("The secret is kept only until Greenroom closes.", { description: keychain_problem });
  }
}

interface SecretFieldsProps {
  label: string;
  hint?: string;
  value: TypedSecret;
  onChange: (value: TypedSecret) => void;
}

export function SecretFields({ label, hint, value, onChange }: SecretFieldsProps) {
  return (
    <>
      <Field label={label} hint={hint}>
        <TextInput
          type="password"
          autoComplete="off"
          value={value.text}
          onChange={(text) => onChange({ ...value, text })}
        />
      </Field>
      <Checkbox
        label="Keep it in the system’s keychain"
        value={value.keychain}
        onChange={(keychain) => onChange({ ...value, keychain })}
      />
    </>
  );
}

export function SecretDialog({ server, onClose }: { server: ServerView; onClose: () => void }) {
  const [secret, setSecret] = useState(NO_SECRET);
  const [error, setError] = useState<Error>();
  const [variable, address] = server.variables;
  const save = () =>
    giveSecret(server.name, secret)
      .then(() => refresh("servers/list"))
      .then(onClose, setError);
  return (
    <Dialog
      title={`The ${secretKind(server)} for ${server.name}`}
      description={`It is sent to ${server.url} and nowhere else, and is written in no file.`}
      onClose={onClose}
      onSubmit={() => void save()}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" type="submit" disabled={!secret.text}>
            Save
          </Button>
        </>
      }
    >
      <Stack gap={3}>
        <SecretFields
          label={server.user === null ? "API key" : `Password of ${server.user}`}
          value={secret}
          onChange={setSecret}
        />
        <p className="muted small">
          Or start Greenroom with the secret in <code>{variable}</code>, and the address in <code>{address}</code>.
        </p>
        <ErrorNotice error={error} />
      </Stack>
    </Dialog>
  );
}

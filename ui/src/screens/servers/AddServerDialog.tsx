import { useState } from "react";
import { showError, useAction } from "@/api";
import { Button, Dialog, ErrorNotice, Field, Message, Segmented, Stack, TextInput } from "@/components";
import { navigate } from "@/shell";
import { useDialogInput } from "@/unsaved";
import { refresh } from "./refresh";
import { giveSecret, NO_SECRET, SecretFields } from "./secrets";
import styles from "./Servers.module.css";

const WAYS = [
  { value: "key", label: "With an API key" },
  { value: "password", label: "With a password" },
] as const;

const BLANK = { name: "", url: "", user: "", tenant: "", timeout: "" };

/** An address with a password or a key in it is refused, and must not reach the disk before that. */
const MAY_HOLD_A_SECRET = /[@?]|\/\/[^/]*:[^\d/]/;

export function AddServerDialog(props: { onClose: () => void }) {
  const [kept, keep, onClose] = useDialogInput("add server", BLANK, props.onClose);
  const [typed, setTyped] = useState(kept);
  const [way, setWay] = useState<"key" | "password">(kept.user ? "password" : "key");
  const [secret, setSecret] = useState(NO_SECRET);
  const bind = (key: keyof typeof typed) => ({
    value: typed[key],
    onChange(value: string) {
      const next = { ...typed, [key]: value };
      setTyped(next);
      keep(MAY_HOLD_A_SECRET.test(next.url) ? { ...next, url: "" } : next);
    },
  });
  const add = useAction("servers/add", {
    quiet: true,
    onSuccess: async ({ name }) => {
      if (secret.text) await giveSecret(name, secret).catch(showError);
      await refresh("servers/list");
      navigate("servers", { server: name });
      onClose();
    },
  });
  const isTimeout = /^\d{0,4}$/.test(typed.timeout.trim());
  const isComplete = !!typed.name.trim() && !!typed.url.trim() && (way === "key" || !!typed.user.trim()) && isTimeout;
  function submit() {
    const { name, url, user, tenant, timeout } = typed;
    const timeout_seconds = Number(timeout) || null;
    if (isComplete) add.mutate({ name, url, tenant, timeout_seconds, user: way === "password" ? user : null });
  }
  const errorOf = (...codes: string[]) =>
    add.error && codes.includes(add.error.code) ? <Message text={add.error.message} /> : undefined;
  const [nameError, addressError] = [errorOf("invalid_name", "exists"), errorOf("invalid_address")];
  return (
    <Dialog
      steady
      title="Add server"
      description="It is not contacted until you ask. Its secret goes to this address alone, and into no file."
      onClose={onClose}
      onSubmit={submit}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" type="submit" disabled={!isComplete} busy={add.isPending}>
            Add
          </Button>
        </>
      }
    >
      <Stack gap={3}>
        <Field label="Name" required error={nameError}>
          <TextInput placeholder="staging" {...bind("name")} />
        </Field>
        <Field label="Address" required error={addressError}>
          <TextInput placeholder="https://erp.example.com/axelor" {...bind("url")} />
        </Field>
        <div>
          <Segmented label="How to sign in" value={way} options={WAYS} onChange={setWay} />
        </div>
        {way === "password" && (
          <Field label="Login" required>
            <TextInput autoComplete="off" {...bind("user")} />
          </Field>
        )}
        <SecretFields label={way === "key" ? "API key" : "Password"} value={secret} onChange={setSecret} />
        <details>
          <summary className="muted">Tenant and timeout</summary>
          <div className={styles.fields}>
            <Field label="Tenant">
              <TextInput placeholder="None" {...bind("tenant")} />
            </Field>
            <Field label="Seconds to wait for a reply" error={!isTimeout && "Write a whole number."}>
              <TextInput inputMode="numeric" placeholder="60" {...bind("timeout")} />
            </Field>
          </div>
        </details>
        {!nameError && !addressError && <ErrorNotice error={add.error} />}
      </Stack>
    </Dialog>
  );
}

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { call, type LanguageModel, type ModelChoice } from "@/api";
import { Button, Checkbox, Dialog, ErrorNotice, Field, Notice, Select, Stack, TextInput, toast } from "@/components";
import { NoProvider } from "./NoProvider";
import styles from "./Providers.module.css";
import { useModels } from "./useModels";

interface ModelDialogProps {
  /** On the button that agrees. */
  confirm: string;
  onChosen?: (choice: ModelChoice) => void;
  onClose: () => void;
}

/** Shows where the records would go, before anything does. */
export function ModelDialog({ confirm, onChosen, onClose }: ModelDialogProps) {
  const { listed, chosen, choose } = useModels();
  const [picked, setPicked] = useState<string>();
  const [key, setKey] = useState("");
  const [keychain, setKeychain] = useState(true);
  const models = listed.data?.models ?? [];
  const model = models.find(({ code }) => code === (picked ?? chosen?.code ?? listed.data?.suggested)) ?? models[0];

  const agree = useMutation({
    mutationFn: async ({ code, address }: LanguageModel) => {
      const choice = { code, address };
      if (key.trim()) {
        const { keychain_problem: problem } = await call("chat/set_key", { model: choice, key, keychain });
        if (problem) toast.warning(`${problem} The key is kept until you quit.`, { duration: 10_000 });
        void listed.refetch();
      }
      choose(choice);
      onChosen?.(choice);
      onClose();
    },
  });
  function pick(code: string) {
    setPicked(code);
    // What was typed for one provider must not go to another.
    setKey("");
  }

  return (
    <Dialog
      title="Choose a language model"
      onClose={onClose}
      onSubmit={() => model && agree.mutate(model)}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!model} busy={agree.isPending}>
            {confirm}
          </Button>
        </>
      }
    >
      {model ? (
        <Stack gap={3}>
          <Field label="Model">
            <Select
              value={model.code}
              options={models.map(({ code, name, provider }) => ({ value: code, label: `${provider} · ${name}` }))}
              onChange={pick}
            />
          </Field>
          <Notice tone={model.is_local ? "info" : "warning"}>
            Your messages, the agent’s text, the records that it reads and the key go to
            <span className={styles.address}>{model.address}</span>
            {model.is_local ? "That is on this computer" : "That is outside this computer"}, and comes from{" "}
            <code>{model.file}</code>.
          </Notice>
          <Field label="Key" hint={<KeyHint model={model} />}>
            <TextInput type="password" autoComplete="off" value={key} onChange={setKey} />
          </Field>
          {key && <Checkbox label="Keep it in the system’s keychain" value={keychain} onChange={setKeychain} />}
          <ErrorNotice error={agree.error} />
        </Stack>
      ) : (
        listed.data && <NoProvider problems={listed.data.problems} />
      )}
      <ErrorNotice error={listed.error} />
    </Dialog>
  );
}

function KeyHint({ model }: { model: LanguageModel }) {
  if (model.has_key) return "There is one already. Leave this empty to use it.";
  return (
    <>
      Leave it empty if {model.vendor_variable ? "" : "none is needed, or if "}it is in the keychain. It can also come
      from <code>{model.vendor_variable ?? model.key_variable}</code>
      {!model.vendor_variable && (
        <>
          , with the address in <code>{model.address_variable}</code>
        </>
      )}
      .
    </>
  );
}

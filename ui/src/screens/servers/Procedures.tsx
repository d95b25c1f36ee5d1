import { CloudDownload, GitCompareArrows } from "lucide-react";
import { useState } from "react";
import { useAction, useRead, type ProcedureInput, type ServerView } from "@/api";
import { Button, Field, Notice, Picker, Row, Select, simpleName, TextInput } from "@/components";
import { typedInputs } from "@/screens/rehearse/chat/inputs";
import { fullName } from "@/screens/rehearse/naming";
import { navigate, useParams } from "@/shell";
import { useUnsavedInput } from "@/unsaved";
import { DisposableDialog } from "./DisposableDialog";
import { Failure } from "./Failure";
import { PastVerifications } from "./PastVerifications";
import { refresh } from "./refresh";
import { rehearse } from "./rehearse";
import styles from "./Servers.module.css";
import { VerificationView } from "./VerificationView";
import { Working } from "./Working";

interface Fields {
  name?: string;
  id: string;
  typed: Record<string, string>;
}

const BLANK: Fields = { id: "", typed: {} };

/** Rehearsing a procedure on one of the server's records, and comparing that with a run on the server itself. */
export function Procedures({ server }: { server: ServerView }) {
  const { verification } = useParams("servers");
  const procedures = useRead("rehearsal/procedures", {}, { refreshOn: ["reloaded"] }).data?.procedures ?? [];
  const [fields = BLANK, setFields] = useUnsavedInput<Fields>(`server ${server.name} procedure`);
  const { name, id, typed } = fields;
  const [isMarking, setMarking] = useState(false);
  const procedure = procedures.find((each) => fullName(each) === name);

  const pull = useAction("pull/for_run", {
    quiet: true,
    onSuccess: (_, { procedure, id, inputs }) => rehearse({ procedure, id, inputs: inputs ?? {} }),
  });
  const verify = useAction("verify/run", {
    quiet: true,
    onSuccess: async (outcome) => {
      if (outcome.kind !== "verified") return;
      await refresh("verify/list");
      showVerification(server.name, outcome.verification.id);
    },
  });

  const number = /^#?\d{1,15}$/.test(id.trim()) ? Number(id.trim().replace("#", "")) : undefined;
  const given = Object.fromEntries(Object.entries(typed).filter(([, text]) => text !== ""));
  const run = procedure &&
    (procedure.new || number !== undefined) && {
      server: server.name,
      procedure: fullName(procedure),
      id: procedure.new ? undefined : number,
      inputs: typedInputs(procedure.inputs, given),
    };
  const isBusy = pull.isPending || verify.isPending;
  const isReady = !!run && !isBusy && procedure.inputs.every((input) => !input.required || input.name in given);
  const asked = verify.data?.kind === "asks" ? verify.data.card : undefined;
  const answer = (next: "accept" | "refuse") =>
    verify.variables && verify.mutate({ ...verify.variables, answers: [...verify.variables.answers, next] });

  function reset() {
    pull.reset();
    verify.reset();
  }
  function pick(picked: string) {
    setFields({ name: picked, id, typed: {} });
    reset();
  }
  function startVerifying() {
    reset();
    if (run) verify.mutate({ ...run, answers: [] });
  }
  function startPulling() {
    reset();
    if (run) pull.mutate(run);
  }

  return (
    <>
      <fieldset className={styles.form} disabled={isBusy || !!asked}>
        <div className={styles.fields}>
          <Field label="Procedure">
            <Picker
              label="Procedure"
              value={name}
              options={procedures.map((each) => ({ value: fullName(each), label: each.title, detail: fullName(each) }))}
              empty={procedures.length === 0 ? "This workspace has no procedure." : undefined}
              onChange={pick}
            />
          </Field>
          {procedure && !procedure.new && (
            <Field
              required
              label={`${simpleName(procedure.model ?? "Record")} id`}
              error={id.trim() !== "" && number === undefined && "An id is a whole number."}
            >
              <TextInput
                inputMode="numeric"
                placeholder={`On ${server.name}`}
                value={id}
                onChange={(next) => setFields({ ...fields, id: next })}
              />
            </Field>
          )}
          {procedure?.inputs.map((input) => (
            <InputField
              key={input.name}
              input={input}
              value={typed[input.name] ?? ""}
              onChange={(text) => setFields({ ...fields, typed: { ...typed, [input.name]: text } })}
            />
          ))}
        </div>
        <Row wrap>
          <Button
            variant={server.disposable ? "default" : "primary"}
            icon={CloudDownload}
            disabled={!isReady}
            onClick={startPulling}
          >
            Pull and rehearse
          </Button>
          <Button
            variant={server.disposable ? "primary" : "default"}
            icon={GitCompareArrows}
            disabled={!isReady || !server.disposable}
            onClick={startVerifying}
          >
            Verify on {server.name}
          </Button>
          {server.disposable ? (
            <span className="muted small">Pulling only reads. Verifying really changes the server’s records.</span>
          ) : (
            <span className="muted small">
              Verifying changes the server’s records.{" "}
              <Button variant="link" onClick={() => setMarking(true)}>
                Mark it as disposable…
              </Button>
            </span>
          )}
        </Row>
      </fieldset>
      {isBusy && <Working action={pull.isPending ? "pull/for_run" : "verify/run"} />}
      <Failure error={pull.error ?? verify.error} />
      {asked && (
        <Notice
          tone="warning"
          title={asked.message}
          actions={
            <>
              <Button variant="primary" onClick={() => answer("accept")}>
                {asked.accept_label ?? "Yes"}
              </Button>
              <Button onClick={() => answer("refuse")}>{asked.refuse_label ?? "No"}</Button>
              <Button variant="ghost" onClick={reset}>
                Stop here
              </Button>
            </>
          }
        >
          The form asks this in the rehearsal. Both runs get your answer. Nothing has run on {server.name} yet.
        </Notice>
      )}
      {verification && !isBusy && !asked && <VerificationView key={verification} id={verification} />}
      <PastVerifications
        server={server.name}
        selected={verification}
        onSelect={(selected) => showVerification(server.name, selected)}
      />
      {isMarking && <DisposableDialog server={server} onClose={() => setMarking(false)} />}
    </>
  );
}

function showVerification(server: string, verification: string) {
  navigate("servers", { server, tab: "procedures", verification });
}

const TRUTHS = [
  { value: "", label: "" },
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
];
const SPELLINGS: Partial<Record<ProcedureInput["type"], string>> = {
  date: "YYYY-MM-DD",
  datetime: "YYYY-MM-DD hh:mm",
};

interface InputFieldProps {
  input: ProcedureInput;
  value: string;
  onChange: (value: string) => void;
}

/** A reference is typed as an id, since the store's records are not the server's. */
function InputField({ input: { name, type, model, required }, ...bound }: InputFieldProps) {
  return (
    <Field label={name} required={required}>
      {type === "boolean" ? (
        <Select options={TRUTHS} {...bound} />
      ) : (
        <TextInput placeholder={model ? `${simpleName(model)} id` : SPELLINGS[type]} {...bound} />
      )}
    </Field>
  );
}

import { FlaskConical, Play } from "lucide-react";
import type { ListedProcedure } from "@/api";
import { Button, Checkbox, Row } from "@/components";
import type { Values } from "@/records";
import styles from "./Chat.module.css";
import { InputField } from "./InputField";

interface ComposerProps {
  procedure: ListedProcedure;
  /** The stored one, whose lines an input may name. */
  record: Values | undefined;
  inputs: Values;
  skipJava: boolean;
  /** Why it cannot run yet. */
  obstacle: string | undefined;
  isBusy: boolean;
  onInputs: (inputs: Values) => void;
  onSkipJava: (skip: boolean) => void;
  onRun: () => void;
  onTry: () => void;
}

export function Composer({ procedure, record, inputs, skipJava, obstacle, isBusy, ...on }: ComposerProps) {
  return (
    <form
      className={styles.composer}
      onSubmit={(event) => {
        event.preventDefault();
        on.onRun();
      }}
    >
      {procedure.inputs.length > 0 && (
        <div className={styles.inputs}>
          {procedure.inputs.map((input) => (
            <InputField
              key={input.name}
              {...{ procedure, record, input }}
              value={inputs[input.name] ?? null}
              onChange={(value) => on.onInputs({ ...inputs, [input.name]: value })}
            />
          ))}
        </div>
      )}
      <Row>
        <span
          className="grow small muted"
          title={obstacle ? undefined : "Pass over every Java step that has no stand-in"}
        >
          {obstacle ?? <Checkbox label="Skip Java" value={skipJava} onChange={on.onSkipJava} />}
        </span>
        <Button
          icon={FlaskConical}
          title="Runs on a copy of the store, and keeps nothing"
          disabled={!!obstacle || isBusy}
          onClick={on.onTry}
        >
          Trial
        </Button>
        <Button type="submit" variant="primary" icon={Play} disabled={!!obstacle} busy={isBusy}>
          Run
        </Button>
      </Row>
    </form>
  );
}

import { useRead, type RecordedAnswer, type RecordedValue, type RecordingChoices } from "@/api";
import { Checkbox, Section, TextInput } from "@/components";
import { isRecord, recordName, useShape } from "@/records";
import styles from "./Recorder.module.css";

function ShownValue({ value: { value, model } }: { value: RecordedValue }) {
  const id = Number(isRecord(value) ? value.id : value);
  const [shape, record] = [useShape(model), useRead("records/open", model ? { model, id } : null).data];
  return model ? ((shape && record && recordName(shape, record)) ?? `#${id}`) : String(value);
}

interface InputsProps {
  values: RecordedValue[];
  inputs: RecordingChoices["inputs"];
  onChange: (inputs: RecordingChoices["inputs"]) => void;
}

export function Inputs({ values, inputs, onChange }: InputsProps) {
  if (values.length === 0) return null;
  const without = (key: string) => Object.fromEntries(Object.entries(inputs).filter(([other]) => other !== key));
  return (
    <Section title="Inputs">
      <p className="muted small">Tick what should differ from one run to the next.</p>
      {values.map((value) => {
        const { key, label } = value;
        const name = inputs[key];
        return (
          <div key={key} className={styles.value}>
            <Checkbox
              aria-label={`Make ${value.suggested_name} an input`}
              label={
                <span className="truncate">
                  {label}:{" "}
                  <span className="muted">
                    <ShownValue value={value} />
                  </span>
                </span>
              }
              value={name !== undefined}
              onChange={(on) => onChange(on ? { ...inputs, [key]: value.suggested_name } : without(key))}
            />
            {name !== undefined && (
              <TextInput
                className="mono"
                aria-label={`The input's name for ${label}`}
                value={name}
                onChange={(typed) => onChange({ ...inputs, [key]: typed })}
              />
            )}
          </div>
        );
      })}
    </Section>
  );
}

interface AnswersProps {
  answers: RecordedAnswer[];
  written: string[];
  onChange: (written: string[]) => void;
}

export function Answers({ answers, written, onChange }: AnswersProps) {
  if (answers.length === 0) return null;
  return (
    <Section title="Answers">
      <p className="muted small">A question that is not ticked is put to the user at each run.</p>
      {answers.map(({ key, message, answer }) => (
        <Checkbox
          key={key}
          label={
            <span>
              Always answer {answer === "accept" ? "Yes" : "No"} <span className="muted">to “{message}”</span>
            </span>
          }
          value={written.includes(key)}
          onChange={(on) => onChange(on ? [...written, key] : written.filter((other) => other !== key))}
        />
      ))}
    </Section>
  );
}

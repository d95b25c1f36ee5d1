import { Circle, Square } from "lucide-react";
import { useEffect, useRef } from "react";
import type { RecordingProgress } from "@/api";
import { Button, confirm, EmptyState, Notice, Pane, plural, Row } from "@/components";
import type { LiveForm } from "../form/LiveForm";
import styles from "./Recorder.module.css";

/** A recording starts from the stored record, since a procedure does. */
export function RecordButton({ form, disabled }: { form: LiveForm; disabled: boolean }) {
  async function start() {
    const message = "A recording starts from the stored record. Save the form first to keep them.";
    const question = { title: "Drop the unsaved edits?", message, action: "Drop them and record", danger: true };
    if (!form.holdsWork || (await confirm(question))) form.open({ record: true });
  }
  return (
    <Button small title="Record a procedure by using the form" disabled={disabled} onClick={start}>
      <Circle aria-hidden className={styles.dot} /> Record
    </Button>
  );
}

/** The steps so far, beside the form. */
export function RecorderPane({ form, recording }: { form: LiveForm; recording: RecordingProgress }) {
  const { steps, flags, is_over: isOver } = recording;
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => end.current?.scrollIntoView({ block: "nearest" }), [steps.length, flags.length]);
  const title = (
    <>
      {!isOver && <Circle aria-hidden className={styles.dot} />}
      {isOver ? "The recording has ended" : "Recording"}
    </>
  );
  const footer = (
    <Row className="grow">
      <span className="grow muted small">{plural(steps.length, "step")}. What the form saves is stored.</span>
      <Button variant="primary" icon={Square} onClick={() => form.stopRecording()}>
        Stop
      </Button>
    </Row>
  );
  return (
    <Pane sunken title={title} footer={footer}>
      {steps.length + flags.length === 0 ? (
        <EmptyState title="Use the form">
          Each field that you leave, each line and each button becomes a step. Any value can become an input afterwards.
        </EmptyState>
      ) : (
        <div className={styles.progress} role="log" aria-label="Recorded steps">
          <ol className={styles.steps}>
            {steps.map((step, index) => (
              <li key={index}>
                <code>{step}</code>
              </li>
            ))}
          </ol>
          {flags.map((flag) => (
            <Notice key={flag} tone="warning">
              {flag}
            </Notice>
          ))}
          <div ref={end} />
        </div>
      )}
    </Pane>
  );
}

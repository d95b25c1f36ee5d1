import type { LoadedForm } from "@/api";
import { Message, plural, sentence, ToneIcon } from "@/components";
import { shortStep } from "../naming";
import styles from "./Form.module.css";

/** Says so where the load hooks did less than a server's would, and the form may therefore be drawn differently. */
export function HooksNote({ hooks: { skipped, stopped } }: { hooks: LoadedForm }) {
  if (!stopped && skipped.length === 0) return null;
  const shortfall = stopped
    ? "its load hooks did not finish"
    : `its load hooks skipped ${plural(skipped.length, "step")}`;
  return (
    <details className={styles.hooks}>
      <summary>
        <ToneIcon tone="simulated" /> A browser may draw this form differently: {shortfall}.
      </summary>
      {stopped && (
        <p>
          <Message text={sentence(stopped)} />
        </p>
      )}
      {skipped.map((key) => (
        <code key={key} title={key}>
          {shortStep(key)}
        </code>
      ))}
    </details>
  );
}

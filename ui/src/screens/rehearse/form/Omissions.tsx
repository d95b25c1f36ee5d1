import { useState } from "react";
import { useStore } from "zustand";
import type { LiveScreen } from "@/api";
import { Badge, Button, Dialog, Message, plural, Section } from "@/components";
import { shortStep } from "../naming";
import { NO_SKIPS, type LiveForm } from "./LiveForm";
import styles from "./Form.module.css";

/** Says so where the form did not do what a server's would, and may therefore hold other values. */
export function Omissions({ form, screen }: { form: LiveForm; screen: LiveScreen }) {
  const [isOpen, setOpen] = useState(false);
  const lacking = useStore(form.store, (state) => state.lacking);
  const stopped = lacking.map((key) => `\`${key}\` has no stand-in, so its chain stopped there.`);
  const [omissions, standIns] = [[...new Set([...screen.omissions, ...stopped])], [...new Set(screen.stand_ins)]];
  if (omissions.length + standIns.length === 0) return null;
  const { java, steps, load_hooks: loadHooks } = form.skips;
  function stopSkipping() {
    form.retry(NO_SKIPS);
    setOpen(false);
  }
  return (
    <>
      <button type="button" className={styles.omissions} onClick={() => setOpen(true)}>
        <Badge tone="simulated">
          {omissions.length > 0 ? `${omissions.length} not run` : plural(standIns.length, "stand-in")}
        </Badge>
      </button>
      {isOpen && (
        <Dialog
          title="What is simulated on this form"
          description="A server's form may hold other values."
          onClose={() => setOpen(false)}
          footer={
            (java || loadHooks || steps.length > 0) && <Button onClick={stopSkipping}>Skip nothing from now on</Button>
          }
        >
          {omissions.length > 0 && (
            <Section title="Not run here" count={omissions.length}>
              {omissions.map((text) => (
                <p key={text} className={styles.omission}>
                  <Message text={text} />
                </p>
              ))}
            </Section>
          )}
          {standIns.length > 0 && (
            <Section title="Run by a stand-in" count={standIns.length}>
              {standIns.map((key) => (
                <code key={key} className={styles.omission} title={key}>
                  {shortStep(key)}
                </code>
              ))}
            </Section>
          )}
        </Dialog>
      )}
    </>
  );
}

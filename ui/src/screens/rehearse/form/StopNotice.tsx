import { X } from "lucide-react";
import { useStore } from "zustand";
import { IconButton, Message, Notice, sentence, Stack } from "@/components";
import { StandInOffers, withSkips } from "../chat/StandInOffers";
import { JavaStack } from "../JavaStack";
import styles from "./Form.module.css";
import type { LiveForm } from "./LiveForm";

/** Why the last gesture did not go to its end, and the ways on. It stands below the form, so that nothing moves. */
export function StopNotice({ form }: { form: LiveForm }) {
  const stop = useStore(form.store, (state) => state.stop);
  if (!stop || (stop.status === "cancelled" && !stop.taken_back)) return null;
  const { status, message, needs, stack } = stop;
  const isQuiet = status === "cancelled" || status === "closed";
  return (
    <div className={styles.stop}>
      <Notice
        banner
        tone={needs ? "simulated" : isQuiet ? "neutral" : "danger"}
        title={needs ? "Needs a stand-in" : status === "closed" && "A browser would now close this form"}
      >
        <Stack>
          <p>
            {status !== "cancelled" && <Message text={sentence(message)} />}
            {stop.taken_back && <span className="muted"> A run would end here, so this step is not recorded.</span>}
          </p>
          {needs ? (
            <StandInOffers need={needs} stack={stack} onRetry={(more) => form.retry(withSkips(form.skips, more))} />
          ) : (
            <JavaStack frames={stack} />
          )}
        </Stack>
      </Notice>
      <IconButton small icon={X} label="Dismiss" onClick={() => form.dismissStop()} />
    </div>
  );
}

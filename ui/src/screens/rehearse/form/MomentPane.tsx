import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import { useStore } from "zustand";
import type { Trace } from "@/api";
import { Badge, Button, Loaded, Pane } from "@/components";
import styles from "../Rehearse.module.css";
import { changesWithin } from "../trace/rows";
import { FormView } from "./FormView";
import type { LiveForm } from "./LiveForm";

interface MomentPaneProps {
  form: LiveForm;
  trace: Trace;
  row: number;
  onLeave: () => void;
}

/** The form as it was at a row of a trace. */
export function MomentPane({ form, trace, row, onLeave }: MomentPaneProps) {
  const screen = useStore(form.store, (state) => state.screen);
  const then = useQuery({
    queryKey: ["form/moment", screen?.form, trace, row],
    queryFn: () => form.call("form/moment", { trace, row }),
    enabled: !!screen,
    placeholderData: keepPreviousData,
  });
  const changed = changesWithin(trace, row).map((change) => change.path);
  const title = (
    <>
      {screen?.sheets[0]?.title} <Badge tone="info">In the past</Badge>
      <span className="muted truncate">after {trace.rows[row]?.label}</span>
    </>
  );
  const leave = (
    <Button small icon={Undo2} onClick={onLeave}>
      Back to the form
    </Button>
  );
  return (
    <Pane title={title} actions={leave}>
      <Loaded query={then}>
        {([sheet]) =>
          sheet && (
            <div className={styles.sheet}>
              <FormView sheet={sheet} form={undefined} marks={{ changed }} />
            </div>
          )
        }
      </Loaded>
    </Pane>
  );
}

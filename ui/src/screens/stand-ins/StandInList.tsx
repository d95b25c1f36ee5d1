import { VenetianMask } from "lucide-react";
import { useState } from "react";
import { useAction, useRead, type ListedStandIn, type StandInKey, type StandInScope } from "@/api";
import { Button, EmptyState, Loaded, Notice, plural, SourceLink, toast } from "@/components";
import { GUIDES, shortKey } from "./guides";
import { StandInDialog } from "./StandInDialog";
import styles from "./StandIns.module.css";
import { StateBadge, stopsARun } from "./StateBadge";

/** Every stand-in that a procedure, a skill or the whole workspace can reach, those that stop a run first. */
export function StandInList({ skill, procedure }: StandInScope) {
  const listing = useRead("stand_ins/list", { skill, procedure }, { refreshOn: ["reloaded"] });
  const [edited, setEdited] = useState<StandInKey>();
  return (
    <Loaded query={listing}>
      {({ stand_ins: standIns }) =>
        standIns.length === 0 ? (
          <EmptyState icon={VenetianMask} title="No stand-in is needed">
            Nothing here reaches Java, so a rehearsal runs the application’s own XML alone.
          </EmptyState>
        ) : (
          <>
            <Stops standIns={standIns} scope={{ skill, procedure }} />
            <ul className={styles.list} aria-label="Stand-ins">
              {standIns
                .toSorted((a, b) => Number(stopsARun(b.state)) - Number(stopsARun(a.state)))
                .map((standIn) => (
                  <Entry key={`${standIn.section} ${standIn.key}`} standIn={standIn} onEdit={setEdited} />
                ))}
            </ul>
            {edited && <StandInDialog standIn={edited} onClose={() => setEdited(undefined)} />}
          </>
        )
      }
    </Loaded>
  );
}

function Stops({ standIns, scope }: { standIns: ListedStandIn[]; scope: StandInScope }) {
  const add = useAction("stand_ins/add_missing", {
    onSuccess: ({ added }) => toast.success(`Added ${plural(added.length, "entry", "entries")} to stand-ins.yaml`),
  });
  const stopping = standIns.filter(({ state }) => stopsARun(state));
  if (stopping.length === 0) return null;
  return (
    <Notice
      banner
      tone="warning"
      title={`${plural(stopping.length, "stand-in")} would stop a run`}
      actions={
        stopping.some(({ state }) => state === "missing") && (
          <Button small busy={add.isPending} onClick={() => add.mutate(scope)}>
            Add the missing entries
          </Button>
        )
      }
    >
      Write each one, or skip those that do not matter.
    </Notice>
  );
}

function Entry({ standIn, onEdit }: { standIn: ListedStandIn; onEdit: (key: StandInKey) => void }) {
  const { section, key, state, procedures, called_at: calledAt } = standIn;
  const write = useAction("stand_ins/write");
  const name = shortKey(section, key);
  return (
    <li>
      <div className={styles.entry}>
        <Button variant="link" title={key} onClick={() => onEdit({ section, key })}>
          <code className={styles.key}>{name}</code>
        </Button>
        <span className="muted small">
          {GUIDES[section].noun}
          {procedures.length > 0 && `, reached by ${procedures.join(", ")}`} {calledAt && <SourceLink at={calledAt} />}
        </span>
      </div>
      {stopsARun(state) && (
        <Button
          small
          variant="ghost"
          aria-label={`Skip ${name}`}
          busy={write.isPending}
          onClick={() => write.mutate({ section, key, script: "skip" })}
        >
          Skip
        </Button>
      )}
      <StateBadge state={state} />
    </li>
  );
}

import { useMutation } from "@tanstack/react-query";
import { VenetianMask } from "lucide-react";
import { useState } from "react";
import { showError, useAction, useRead, type ListedStandIn, type StandInKey, type StandInScope } from "@/api";
import { Button, EmptyState, Loaded, Notice, plural, SourceLink, toast, UnloadedProcedures } from "@/components";
import { GUIDES, shortKey } from "./guides";
import { skipAlways } from "./skipAlways";
import { StandInDialog } from "./StandInDialog";
import styles from "./StandIns.module.css";
import { StateBadge, stopsARun } from "./StateBadge";

const STEPS = { title: "In the steps", onLoad: false };
const LOADING = { title: "As the form loads", onLoad: true };
const UNREACHED = { title: "Reached by no procedure", onLoad: false };
const GROUPS = [STEPS, LOADING, UNREACHED];

function groupOf({ procedures, on_load: onLoad }: ListedStandIn) {
  return procedures.length === 0 ? UNREACHED : onLoad ? LOADING : STEPS;
}

/** Every stand-in that a procedure, a skill or the whole workspace can reach, those that stop a run first. */
export function StandInList({ skill, procedure }: StandInScope) {
  const listing = useRead("stand_ins/list", { skill, procedure }, { refreshOn: ["reloaded"] });
  const [edited, setEdited] = useState<StandInKey>();
  return (
    <Loaded query={listing}>
      {({ stand_ins: standIns, unloaded }) =>
        standIns.length + unloaded.length === 0 ? (
          <EmptyState icon={VenetianMask} title="No stand-in is needed">
            A rehearsal of this runs the application’s own code alone.
          </EmptyState>
        ) : (
          <>
            <UnloadedProcedures problems={unloaded} consequence="the stand-ins that they need are not listed" />
            <Stops standIns={standIns} scope={{ skill, procedure }} />
            {GROUPS.map((group) => (
              <Group
                key={group.title}
                group={group}
                standIns={standIns.filter((standIn) => groupOf(standIn) === group)}
                scope={{ skill, procedure }}
                onEdit={setEdited}
              />
            ))}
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
      Write those that do the work, and skip the rest. Java that runs as a form loads mostly prepares its display.
    </Notice>
  );
}

interface GroupProps {
  group: typeof STEPS;
  standIns: ListedStandIn[];
  scope: StandInScope;
  onEdit: (key: StandInKey) => void;
}

function Group({ group, standIns, scope, onEdit }: GroupProps) {
  const skip = useAction("stand_ins/skip_missing", {
    onSuccess: ({ skipped }) => toast.success(`Runs now pass over ${plural(skipped.length, "step")}, and say so.`),
  });
  const skippable = standIns.filter(
    ({ state, section }) => ["missing", "unfinished"].includes(state) && ["java", "actions"].includes(section),
  );
  if (standIns.length === 0) return null;
  return (
    <section aria-label={group.title}>
      <header className={styles.group}>
        <h3 className="grow">{group.title}</h3>
        {group !== UNREACHED && skippable.length > 1 && (
          <Button small busy={skip.isPending} onClick={() => skip.mutate({ ...scope, on_load: group.onLoad })}>
            Skip all {skippable.length}
          </Button>
        )}
      </header>
      <ul className={styles.list}>
        {standIns
          .toSorted((a, b) => Number(stopsARun(b.state)) - Number(stopsARun(a.state)))
          .map((standIn) => (
            <Entry key={`${standIn.section} ${standIn.key}`} standIn={standIn} onEdit={onEdit} />
          ))}
      </ul>
    </section>
  );
}

function Entry({ standIn, onEdit }: { standIn: ListedStandIn; onEdit: (key: StandInKey) => void }) {
  const { section, key, state, procedures, called_at: calledAt } = standIn;
  const skip = useMutation({ mutationFn: () => skipAlways({ section, key }), onError: showError });
  const name = shortKey(section, key);
  return (
    <li>
      <Button variant="link" title={key} className={styles.name} onClick={() => onEdit({ section, key })}>
        <code className={styles.key}>{name}</code>
      </Button>
      <span className="muted small grow">
        {GUIDES[section].noun}
        {procedures.length > 0 && `, reached by ${procedures.join(", ")}`} {calledAt && <SourceLink at={calledAt} />}
        {standIn.is_unnecessary && <div>The application has this Java. Remove the entry to run it.</div>}
      </span>
      {stopsARun(state) && (
        <Button small variant="ghost" aria-label={`Skip ${name}`} busy={skip.isPending} onClick={() => skip.mutate()}>
          Skip
        </Button>
      )}
      <StateBadge state={state} />
    </li>
  );
}

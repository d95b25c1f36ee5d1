import { FileSearch, Lock, RotateCw, Save, UserPen } from "lucide-react";
import { useStore } from "zustand";
import { useShallow } from "zustand/react/shallow";
import { useAction, type RunNeed } from "@/api";
import {
  Badge,
  Button,
  confirm,
  EmptyState,
  ErrorNotice,
  IconButton,
  Loaded,
  Notice,
  Pane,
  Stack,
  toast,
} from "@/components";
import { useCommands } from "@/shell";
import { StandInOffers, withSkips } from "../chat/StandInOffers";
import { useFormName } from "../naming";
import styles from "../Rehearse.module.css";
import { FormView } from "./FormView";
import type { FormState, LiveForm } from "./LiveForm";
import type { Marks } from "./marks";
import { Omissions } from "./Omissions";
import { Popups } from "./Popups";
import { StopNotice } from "./StopNotice";

interface FormPaneProps {
  form: LiveForm;
  /** What the last run on this record did. */
  marks: Marks;
  /** A card about this record waits, whichever form its run started from. */
  isAwaited: boolean;
  onChooseAnother: () => void;
}

function problemsOf({ entries }: FormState): Marks["errors"] {
  return Object.fromEntries(Object.entries(entries).flatMap(([path, it]) => (it?.problem ? [[path, it.problem]] : [])));
}

export function FormPane({ form, marks, isAwaited, onChooseAnother }: FormPaneProps) {
  // A key that is typed redraws its own field, and not the whole form.
  const { screen, failure, edited, hasEdits, isStartingRun, hasDraft } = useStore(
    form.store,
    useShallow(({ entries, isEdited, ...rest }) => ({
      ...rest,
      hasEdits: isEdited || Object.keys(entries).length > 0,
    })),
  );
  const problems = useStore(form.store, useShallow(problemsOf));
  const name = useFormName(screen);
  const interfere = useAction("rehearsal/interfere", {
    onSuccess: () => toast(`Someone else has saved ${name.full}. A run that has read it can no longer save it.`),
  });
  const isWaiting = !!screen?.locked_by || isAwaited;
  const isLocked = !screen || isWaiting || isStartingRun;
  const save = () => form.act({ do: "save" });
  useCommands("Rehearse", [{ title: "Save the form", icon: Save, shortcut: "Mod+S", disabled: isLocked, run: save }]);

  const sheet = screen?.sheets[0];
  if (!screen || !sheet) {
    const need = failure?.code === "needs_stand_in" && (failure.details as RunNeed);
    return (
      <Pane>
        {failure ? (
          <EmptyState
            icon={FileSearch}
            title="This form does not open"
            actions={<Button onClick={onChooseAnother}>Choose another</Button>}
          >
            <Stack>
              <ErrorNotice error={failure} />
              {need && <StandInOffers need={need} onRetry={(more) => form.retry(withSkips(form.skips, more))} />}
            </Stack>
          </EmptyState>
        ) : (
          <Loaded query={{ data: undefined, error: null }}>{() => null}</Loaded>
        )}
      </Pane>
    );
  }

  async function reload() {
    const message = "The form goes back to the stored record.";
    if (!hasEdits || (await confirm({ title: "Drop the unsaved edits?", message, action: "Reload", danger: true })))
      form.open();
  }
  const { model, id } = screen;
  const canReload = !isLocked && !screen.recording && !hasDraft;
  const shown = hasEdits ? { edited, errors: problems } : marks;
  const title = (
    <>
      <span className="truncate">{name.full}</span>
      {isWaiting ? (
        <Badge tone="info" title="A run is waiting for an answer. Until it ends, the form takes no edit.">
          <Lock aria-hidden className={styles.lock} /> Locked while the card waits
        </Badge>
      ) : (
        hasEdits && <Badge tone="warning">Unsaved edits</Badge>
      )}
      <Omissions {...{ form, screen }} />
    </>
  );
  const actions = (
    <>
      {id !== null && (
        <IconButton
          small
          icon={UserPen}
          label="Someone else changes this record"
          disabled={!!screen.recording}
          onClick={() => {
            form.hold();
            interfere.mutate({ model, id });
          }}
        />
      )}
      <IconButton small icon={RotateCw} label="Reload" disabled={!canReload} onClick={reload} />
      <Button small icon={Save} disabled={isLocked} onClick={save}>
        Save
      </Button>
    </>
  );
  const isInFront = screen.sheets.length === 1;
  return (
    <div className={styles.stage}>
      <Pane title={title} actions={actions}>
        {screen.is_stale && (hasEdits || isWaiting || form.isHeld) && (
          <Notice
            banner
            tone="warning"
            title="This form is older than the stored record"
            actions={
              <Button small disabled={!canReload} onClick={reload}>
                Reload the form
              </Button>
            }
          >
            It cannot be saved. A new run sets it aside, with its edits, and starts from the stored record.
          </Notice>
        )}
        <div className={styles.sheet}>
          <FormView sheet={sheet} form={isLocked ? undefined : form} marks={shown} />
        </div>
      </Pane>
      {isInFront && <StopNotice form={form} />}
      <Popups {...{ form, screen }} marks={shown} />
    </div>
  );
}

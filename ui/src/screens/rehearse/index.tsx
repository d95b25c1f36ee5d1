import { Drama, FilePlus2, House } from "lucide-react";
import { Activity, useEffect, useEffectEvent, useState } from "react";
import {
  call,
  showError,
  useActor,
  useRead,
  useSelection,
  type Repertoire,
  type RunResult,
  type SavedRecording,
} from "@/api";
import {
  Button,
  EmptyState,
  IconButton,
  Loaded,
  Notice,
  Pane,
  Picker,
  ProblemList,
  simpleName,
  SourceLink,
  Split,
} from "@/components";
import { navigate, useParams } from "@/shell";
import { Chats } from "./agent/Chats";
import { ChatPane } from "./chat/ChatPane";
import { useTurns } from "./chat/useTurns";
import { FormPane } from "./form/FormPane";
import { LeftForm } from "./form/LeftForm";
import { marksOf } from "./form/marks";
import { MomentPane } from "./form/MomentPane";
import { useFormState, useOpenForms } from "./form/openForms";
import { RecordChoices, RecordPicker } from "./form/RecordChoices";
import { FormChoices, useEntrances } from "./FormChoices";
import { fullName, useFormName } from "./naming";
import { ProcedureChoices } from "./ProcedureChoices";
import { DraftDialog } from "./recorder/DraftDialog";
import { RecordButton, RecorderPane } from "./recorder/RecorderPane";
import { SavedDialog } from "./recorder/SavedDialog";
import styles from "./Rehearse.module.css";
import { TracePane } from "./trace/TracePane";

export interface RehearseParams {
  /** As `skill/name`. */
  procedure?: string;
  /** An action-view, to open its form without a procedure. */
  action?: string;
  id?: number;
  /** The form of a new record. */
  blank?: boolean;
  /** A past run to reopen with its trace, at `row`. */
  run?: number;
  row?: number;
}

interface Debugged {
  result: RunResult;
  row: number | undefined;
}

export function RehearseScreen() {
  const listed = useRead("rehearsal/procedures", {}, { keepPrevious: true, refreshOn: ["reloaded"] });
  return <Loaded query={listed}>{(repertoire) => <Rehearse {...repertoire} />}</Loaded>;
}

function Rehearse({ procedures, unreadable }: Repertoire) {
  const params = useParams("rehearse");
  const turns = useTurns();
  const [latest, setLatest] = useState<RunResult>();
  const [debugged, setDebugged] = useState<Debugged>();
  const [saved, setSaved] = useState<SavedRecording>();
  // A result holds what its user may see, and the next one may not.
  const actor = useActor();
  const [shownTo, setShownTo] = useState(actor);
  if (shownTo !== actor) {
    setShownTo(actor);
    setLatest(undefined);
    setDebugged(undefined);
  }
  const entrances = useEntrances();

  const named = (name: string | null | undefined) =>
    procedures.find((each) => [fullName(each), each.name].includes(name ?? ""));
  const procedure = named(params.procedure);
  const name = procedure && fullName(procedure);
  const { id } = params;
  const action = procedure ? procedure.action : params.action;
  const model = procedure ? procedure.model : entrances.find((each) => each.action === action)?.model;
  const isOpen = !!model && (id !== undefined || (procedure ? procedure.new : params.blank));
  const { form, others, discard } = useOpenForms(isOpen ? action : undefined, id);
  const { screen, hasDraft } = useFormState(form);
  const recordName = useFormName(screen).own;
  const here = procedure ? { procedure: name } : { action };
  useSelection({ docId: model && id !== undefined ? `${model}#${id}` : undefined });

  // A new record that its form has saved is a stored one from then on.
  const followSave = useEffectEvent((savedAs: number) => {
    if (!form || id !== undefined) return;
    form.address = { ...form.address, id: savedAs };
    navigate("rehearse", { ...here, id: savedAs });
  });
  useEffect(() => {
    if (screen?.id) followSave(screen.id);
  }, [screen?.id]);

  function open(next: RehearseParams) {
    setDebugged(undefined);
    navigate("rehearse", next);
  }
  function pickProcedure(picked: string) {
    const next = named(picked);
    open({ procedure: picked, id: next?.model === model && !next?.new ? id : undefined });
  }
  function debug(result: RunResult, row: number | undefined) {
    if (result.procedure !== name) navigate("rehearse", { procedure: result.procedure, id: result.id ?? undefined });
    setDebugged(result.trace.rows.length > 0 ? { result, row } : undefined);
  }

  const reopen = useEffectEvent(async (run: number, row: number | undefined) => {
    const result = await call("runs/read", { run });
    turns.show(run);
    navigate("rehearse", { procedure: result.procedure, id: result.id ?? undefined });
    setDebugged(result.trace.rows.length > 0 ? { result, row } : undefined);
  });
  useEffect(() => {
    if (params.run !== undefined) reopen(params.run, params.row).catch(showError);
  }, [params.run, params.row]);

  // After a restart, the screen opens on the record whose card waits.
  const waiting = params.procedure || params.action || params.run ? undefined : turns.waiting.at(-1);
  useEffect(() => {
    if (waiting?.procedure) navigate("rehearse", { procedure: waiting.procedure, id: waiting.record?.id ?? undefined });
  }, [waiting]);

  function ended(result: RunResult) {
    setLatest(result);
    const isCreated = procedure?.new && result.procedure === name && result.id !== null;
    if (isCreated) navigate("rehearse", { procedure: name, id: result.id ?? undefined });
  }

  const trace = debugged?.result.procedure === name ? debugged : undefined;
  const options = procedures.map((each) => ({ value: fullName(each), label: each.title, detail: fullName(each) }));

  const isAwaited = turns.waiting.some(({ record }) => record?.model === model && record?.id === id);
  const pick = (picked: number) => open({ ...here, id: picked });
  const blank = (
    <Button small variant="ghost" icon={FilePlus2} onClick={() => open({ ...here, blank: true })}>
      New {simpleName(model ?? "")}
    </Button>
  );

  function stage() {
    if (form && trace?.row !== undefined) {
      const leave = () => setDebugged({ ...trace, row: undefined });
      return <MomentPane form={form} trace={trace.result.trace} row={trace.row} onLeave={leave} />;
    }
    if (form) {
      const marks = latest && latest.model === model && latest.id === id ? marksOf(latest) : {};
      return <FormPane key={form.key} {...{ form, marks, isAwaited }} onChooseAnother={() => open(here)} />;
    }
    if (action && model) {
      return (
        <Pane title={`Choose the ${simpleName(model)} to ${procedure ? "run on" : "open"}`}>
          <RecordChoices {...{ action, model }} procedure={name} onPick={pick} />
        </Pane>
      );
    }
    return (
      <Pane>
        {procedures.length + entrances.length === 0 ? (
          <EmptyState icon={Drama} title="Nothing to rehearse">
            This workspace has no procedure, and no action-view that opens a form.
          </EmptyState>
        ) : (
          <div className={styles.sheet}>
            <FormChoices onPick={(picked) => open({ action: picked })} />
            <ProcedureChoices procedures={procedures} onPick={pickProcedure} />
          </div>
        )}
      </Pane>
    );
  }

  return (
    <Split id="rehearse" sizes={[null, 420]}>
      <div className={styles.stage}>
        <div className={styles.bar}>
          <IconButton small icon={House} label="All forms and procedures" onClick={() => open({})} />
          <Picker
            label="Procedure"
            className={styles.procedurePicker}
            placeholder="Choose a procedure…"
            value={name}
            options={options}
            onChange={pickProcedure}
          />
          {action && model && !procedure?.new && (
            <>
              <span className="muted">on</span>
              <RecordPicker key={name ?? action} {...{ action, id }} procedure={name} name={recordName} onPick={pick} />
            </>
          )}
          {model && (procedure ? procedure.new && id !== undefined : !isOpen || id !== undefined) && blank}
          <span className="grow" />
          {procedure && <SourceLink at={procedure.location}>Edit</SourceLink>}
          {form && !screen?.recording && (
            <RecordButton form={form} disabled={!screen || !!screen.locked_by || isAwaited} />
          )}
        </div>
        {others.map((other) => (
          <LeftForm key={other.key} form={other} onDiscard={() => discard(other)} />
        ))}
        {form && hasDraft && (
          <DraftDialog
            form={form}
            skill={(procedure ?? procedures.find((each) => each.model === model))?.skill}
            onSaved={setSaved}
          />
        )}
        {saved && <SavedDialog saved={saved} onClose={() => setSaved(undefined)} />}
        {!procedure &&
          unreadable.map((place) => (
            <Notice key={place.file} banner tone="danger">
              The procedures of <SourceLink at={place}>{place.file}</SourceLink> are missing here, because that file
              cannot be parsed.
            </Notice>
          ))}
        {procedure && procedure.problems.length > 0 && (
          <Notice banner tone="danger" title="It does not match its form, so a run refuses it">
            <ProblemList problems={procedure.problems} />
          </Notice>
        )}
        <Split id="rehearse-stage" vertical sizes={[null, 340]}>
          {stage()}
          {trace && (
            <TracePane
              trace={trace.result.trace}
              selected={trace.row}
              onSelect={(row) => setDebugged({ ...trace, row })}
              onClose={() => setDebugged(undefined)}
            />
          )}
        </Split>
      </div>
      <div className={styles.stage}>
        {form && screen?.recording && <RecorderPane form={form} recording={screen.recording} />}
        <Activity mode={screen?.recording ? "hidden" : "visible"}>
          <Chats reopened={params.run} onEnded={ended} onTrace={debug}>
            {(modes) => (
              <ChatPane
                {...{ procedure, id, form, turns, modes }}
                onStart={() => setDebugged(undefined)}
                onEnded={ended}
                onTrace={debug}
              />
            )}
          </Chats>
        </Activity>
      </div>
    </Split>
  );
}

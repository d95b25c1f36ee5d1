import { useEffect, useEffectEvent, useState } from "react";
import { call, showError, useRead, useSelection, type Repertoire, type RunResult } from "@/api";
import { Loaded, Notice, Pane, Picker, ProblemList, SourceLink, Split } from "@/components";
import { navigate, useParams } from "@/shell";
import { ChatPane } from "./chat/ChatPane";
import { useTurns } from "./chat/useTurns";
import { FormPane } from "./form/FormPane";
import { marksOf } from "./form/marks";
import { RecordPicker } from "./form/RecordChoices";
import { useOpenForm } from "./form/useOpenForm";
import { fullName } from "./naming";
import { ProcedureChoices } from "./ProcedureChoices";
import styles from "./Rehearse.module.css";
import { TracePane } from "./trace/TracePane";

export interface RehearseParams {
  /** As `skill/name`. */
  procedure?: string;
  id?: number;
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

  const named = (name: string | null | undefined) =>
    procedures.find((each) => [fullName(each), each.name].includes(name ?? ""));
  const procedure = named(params.procedure);
  const name = procedure && fullName(procedure);
  const { id } = params;
  const form = useOpenForm(procedure, id);
  const isShown = (result: RunResult | undefined) => result?.model === procedure?.model && result?.id === id;
  useSelection({ docId: procedure?.model && id !== undefined ? `${procedure.model}#${id}` : undefined });

  function open(next: RehearseParams) {
    setDebugged(undefined);
    navigate("rehearse", next);
  }
  function pickProcedure(picked: string) {
    const next = named(picked);
    open({ procedure: picked, id: next?.model === procedure?.model && !next?.new ? id : undefined });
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
  const waiting = params.procedure || params.run ? undefined : turns.waiting.at(-1);
  useEffect(() => {
    if (waiting?.procedure) navigate("rehearse", { procedure: waiting.procedure, id: waiting.record?.id ?? undefined });
  }, [waiting]);

  function ended(result: RunResult) {
    setLatest(result);
    const isCreated = procedure?.new && result.procedure === name && result.id !== null;
    if ((isShown(result) || isCreated) && (result.saved || result.open_form === "stale")) form.refresh();
    if (isCreated) navigate("rehearse", { procedure: name, id: result.id ?? undefined });
  }

  const trace = debugged?.result.procedure === name ? debugged : undefined;
  const options = procedures.map((each) => ({ value: fullName(each), label: each.title, detail: fullName(each) }));

  return (
    <Split id="rehearse" sizes={[null, 420]}>
      <div className={styles.stage}>
        <div className={styles.bar}>
          <Picker
            label="Procedure"
            className={styles.procedurePicker}
            placeholder="Choose a procedure…"
            value={name}
            options={options}
            onChange={pickProcedure}
          />
          {name && procedure.model && !procedure.new && (
            <>
              <span className="muted">on</span>
              <RecordPicker
                key={name}
                procedure={name}
                id={id}
                name={form.name}
                onPick={(picked) => open({ procedure: name, id: picked })}
              />
            </>
          )}
          <span className="grow" />
          {procedure && <SourceLink at={procedure.location}>Edit</SourceLink>}
        </div>
        {!procedure &&
          unreadable.map((place) => (
            <Notice key={place.file} banner tone="danger">
              The procedures of <SourceLink at={place}>{place.file}</SourceLink> are missing here, because that file
              does not read.
            </Notice>
          ))}
        {procedure && procedure.problems.length > 0 && (
          <Notice banner tone="danger" title="It does not match its form, so a run refuses it">
            <ProblemList problems={procedure.problems} />
          </Notice>
        )}
        <Split id="rehearse-stage" vertical sizes={[null, 340]}>
          {procedure?.model && name ? (
            <FormPane
              {...{ procedure, name, id, form }}
              marks={latest && isShown(latest) ? marksOf(latest) : {}}
              moment={trace?.row === undefined ? undefined : { trace: trace.result.trace, row: trace.row }}
              onLeaveMoment={() => setDebugged(trace && { ...trace, row: undefined })}
              onPick={(picked) => open({ procedure: name, id: picked })}
            />
          ) : (
            <Pane>
              <ProcedureChoices procedures={procedures} onPick={pickProcedure} />
            </Pane>
          )}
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
      <ChatPane
        {...{ procedure, id, form, turns }}
        onStart={() => setDebugged(undefined)}
        onEnded={ended}
        onTrace={debug}
      />
    </Split>
  );
}

import { FilePlus2, FileSearch, Undo2, UserPen } from "lucide-react";
import { useAction, useRead, type ListedProcedure, type Trace } from "@/api";
import { Badge, Button, EmptyState, ErrorNotice, Notice, Pane, plural, simpleName, toast } from "@/components";
import { changesWithin } from "../trace/rows";
import styles from "../Rehearse.module.css";
import { FormView } from "./FormView";
import { HooksNote } from "./HooksNote";
import type { Marks } from "./marks";
import { RecordChoices } from "./RecordChoices";
import type { OpenForm } from "./useOpenForm";

export interface Moment {
  trace: Trace;
  row: number;
}

interface FormPaneProps {
  procedure: ListedProcedure;
  name: string;
  id: number | undefined;
  form: OpenForm;
  /** What the last run on this record did. */
  marks: Marks;
  moment: Moment | undefined;
  onLeaveMoment: () => void;
  onPick: (id: number | undefined) => void;
}

export function FormPane({ procedure, name, id, form, marks, moment, onLeaveMoment, onPick }: FormPaneProps) {
  const then = useRead("rehearsal/moment", moment ?? null, { keepPrevious: true, refreshOn: [] }).data;
  const interfere = useAction("rehearsal/interfere", {
    onSuccess: () => toast(`Someone else has saved ${form.name}. A run that has read it can no longer save it.`),
  });
  const model = procedure.model ?? "";
  const kind = simpleName(model);
  const edited = Object.keys(form.edits);
  const isCreated = procedure.new && id !== undefined;

  if (moment && then) {
    const changed = changesWithin(moment.trace, moment.row).map((change) => change.path);
    const leave = (
      <Button small icon={Undo2} onClick={onLeaveMoment}>
        Back to the form
      </Button>
    );
    const title = (
      <>
        {kind} <Badge tone="info">In the past</Badge>
        <span className="muted truncate">after {moment.trace.rows[moment.row]?.label}</span>
      </>
    );
    return (
      <Pane title={title} actions={leave} padded>
        <FormView
          procedure={name}
          collections={[]}
          state={form.hooks?.state}
          record={then}
          marks={{ changed }}
          onChange={undefined}
        />
      </Pane>
    );
  }
  if (id === undefined && !procedure.new) {
    return (
      <Pane title={`Choose the ${kind} to run on`}>
        <RecordChoices procedure={name} model={model} onPick={onPick} />
      </Pane>
    );
  }

  const title = (
    <>
      <span className="truncate">{id === undefined ? `New ${kind}` : `${kind} ${form.name}`}</span>
      {edited.length > 0 && <Badge tone="warning">{plural(edited.length, "unsaved edit")}</Badge>}
    </>
  );
  const actions = (
    <>
      {edited.length > 0 && (
        <Button small variant="ghost" icon={Undo2} onClick={form.refresh}>
          Discard
        </Button>
      )}
      {isCreated && (
        <Button small variant="ghost" icon={FilePlus2} onClick={() => onPick(undefined)}>
          Blank form
        </Button>
      )}
      {!procedure.new && id !== undefined && (
        <Button
          small
          variant="ghost"
          icon={UserPen}
          disabled={!form.record}
          onClick={() => {
            form.hold();
            interfere.mutate({ model, id });
          }}
        >
          Someone else changes this record
        </Button>
      )}
    </>
  );
  return (
    <Pane title={title} actions={actions}>
      {form.isStale && (
        <Notice
          banner
          tone="warning"
          title="This form is older than the stored record"
          actions={
            <Button small onClick={form.refresh}>
              Refresh the form
            </Button>
          }
        >
          A new run sets it aside, with its edits, and starts from the stored record.
        </Notice>
      )}
      {form.error ? (
        <EmptyState
          icon={FileSearch}
          title={`This ${kind} does not open`}
          actions={<Button onClick={() => onPick(undefined)}>Choose another</Button>}
        >
          <ErrorNotice error={form.error} />
        </EmptyState>
      ) : (
        form.record && (
          <div className={styles.sheet}>
            {form.hooks && <HooksNote hooks={form.hooks} />}
            <FormView
              key={`${model}#${id}`}
              procedure={name}
              collections={[]}
              state={form.hooks?.state}
              record={form.record}
              marks={{ ...marks, edited }}
              onChange={isCreated ? undefined : form.edit}
            />
          </div>
        )
      )}
    </Pane>
  );
}

import { Check, CircleDashed, History } from "lucide-react";
import { useAction, type ProcedureReview, type ReviewChange, type UpgradeReview } from "@/api";
import {
  Badge,
  Button,
  confirm,
  EmptyState,
  List,
  Message,
  Notice,
  Pane,
  plural,
  Row,
  sentence,
  SourceLink,
  Split,
  toast,
  ToneIcon,
  VirtualList,
} from "@/components";
import { navigate, useParams } from "@/shell";
import styles from "./Tests.module.css";

const ORDER = ["changed", "unrecorded", "unchanged"];
const TONES = { added: "info", changed: "warning", removed: "danger" } as const;

export function Review({ file, procedures, unloaded }: UpgradeReview) {
  const params = useParams("tests");
  const accept = useAction("review/accept", { onSuccess: () => toast.success(`Recorded in ${file}.`) });
  const sorted = [...procedures].sort((a, b) => ORDER.indexOf(a.state) - ORDER.indexOf(b.state));
  const selected = sorted.find(({ procedure }) => procedure === params.procedure) ?? sorted[0];
  if (!selected) {
    if (unloaded.length > 0) return null;
    return (
      <EmptyState icon={History} title="No procedures to review">
        Write one in a skill’s <code>procedures.yaml</code>.
      </EmptyState>
    );
  }
  if (procedures.every(({ state }) => state === "unrecorded")) {
    const record = (
      <Button variant="primary" busy={accept.isPending} onClick={() => accept.mutate({})}>
        Record the procedures
      </Button>
    );
    return (
      <EmptyState icon={History} title="Know what an upgrade changes" actions={record}>
        The server keeps no earlier copy of a form. Record the chains, Limits and questions that each procedure depends
        on in <code>{file}</code>, and whatever changes them shows here until you accept it.
      </EmptyState>
    );
  }

  const changed = procedures.filter(({ state }) => state === "changed").length;
  async function acceptAll() {
    const message = `The changes of ${plural(changed, "procedure")} will no longer be reported.`;
    if (await confirm({ title: "Accept all the changes?", message, action: "Accept them" })) accept.mutate({});
  }
  const isClear = changed === 0 && unloaded.length === 0;
  const partly = unloaded.length > 0 ? ", others not reviewed" : "";
  const footer = (
    <>
      <ToneIcon tone={isClear ? "success" : "warning"} />
      <span className="grow" role="status">
        {isClear ? "Nothing has changed" : `${changed} of ${procedures.length} changed${partly}`}
      </span>
      {changed > 1 && (
        <Button small onClick={() => void acceptAll()}>
          Accept all
        </Button>
      )}
    </>
  );
  return (
    <Split id="review" sizes={[300, null]}>
      <Pane sunken footer={footer}>
        <List
          label="Procedures"
          items={sorted}
          itemKey={({ procedure }) => procedure}
          selected={selected.procedure}
          onSelect={({ procedure }) => navigate("tests", { ...params, procedure })}
        >
          {({ procedure, state, changes }) => (
            <>
              {state === "unrecorded" ? (
                <CircleDashed aria-label="not recorded" />
              ) : (
                <ToneIcon tone={state === "changed" ? "warning" : "success"} label={state} />
              )}
              <span className="truncate grow">{procedure}</span>
              {changes.length > 0 && <Badge tone="warning">{changes.length}</Badge>}
            </>
          )}
        </List>
      </Pane>
      <Reviewed
        review={selected}
        busy={accept.isPending}
        onAccept={() => {
          navigate("tests", { ...params, procedure: undefined });
          accept.mutate({ procedures: [selected.procedure] });
        }}
      />
    </Split>
  );
}

function Reviewed({ review, busy, onAccept }: { review: ProcedureReview; busy: boolean; onAccept: () => void }) {
  const { title, state, changes, runs, edited, dependencies, location } = review;
  const accept = state !== "unchanged" && (
    <Button small variant="primary" icon={Check} busy={busy} onClick={onAccept}>
      {state === "changed" ? "Accept these changes" : "Record it"}
    </Button>
  );
  return (
    <Pane title={<span className="truncate">{title}</span>} actions={accept}>
      {state === "unrecorded" && (
        <EmptyState icon={CircleDashed} title="Not recorded yet">
          Until it is, an upgrade can change it unnoticed.
        </EmptyState>
      )}
      {state === "unchanged" && (
        <EmptyState icon={Check} title="As it was accepted">
          Nothing has changed among the {dependencies} chains, actions, Limits and questions that it depends on.
        </EmptyState>
      )}
      {state === "changed" && (
        <>
          <Notice banner tone={runs ? "warning" : "danger"}>
            {runs ? "It still runs, but not as it did when it was accepted." : "It no longer matches its form."}{" "}
            {edited && "Its own steps have changed too. "}
            <SourceLink at={location}>Open the procedure</SourceLink>
          </Notice>
          <VirtualList label="Changes" items={changes} rowHeight={72}>
            {(change) => <Change change={change} />}
          </VirtualList>
        </>
      )}
    </Pane>
  );
}

function Change({ change: { kind, summary, before, after, location } }: { change: ReviewChange }) {
  return (
    <div className={styles.change}>
      <Badge tone={TONES[kind]}>{kind}</Badge>
      <Row>
        <p className="grow">
          <Message text={sentence(summary)} />
        </p>
        {location && <SourceLink at={location} />}
      </Row>
      {before !== null && (
        <del className={styles.version} data-tone="danger">
          <span>Was</span> <code>{before}</code>
        </del>
      )}
      {after !== null && (
        <ins className={styles.version} data-tone="success">
          <span>Now</span> <code>{after}</code>
        </ins>
      )}
    </div>
  );
}

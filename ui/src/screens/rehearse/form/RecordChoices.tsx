import { Database } from "lucide-react";
import { useState } from "react";
import { useDebounced, useRead } from "@/api";
import {
  Badge,
  Button,
  Checkbox,
  EmptyState,
  Loaded,
  Message,
  Notice,
  Picker,
  SearchInput,
  sentence,
  simpleName,
} from "@/components";
import { navigate } from "@/shell";
import styles from "../Rehearse.module.css";

const GUARD_FAILS = "the guard is false";

interface ChoiceProps {
  action: string;
  /** Marks the records that its guard would refuse. */
  procedure: string | undefined;
  onPick: (id: number) => void;
}

function useCandidates(action: string, procedure: string | undefined, typed: string | undefined, all = false) {
  const text = useDebounced(typed);
  const search = text === undefined ? null : { action, procedure, text, all };
  return useRead("rehearsal/records", search, { keepPrevious: true });
}

/** Fills the form's place until a record is chosen. */
export function RecordChoices({ action, procedure, model, onPick }: ChoiceProps & { model: string }) {
  const [text, setText] = useState("");
  const [all, setAll] = useState(false);
  const candidates = useCandidates(action, procedure, text, all);
  const { domain, domain_failure: failure } = candidates.data ?? {};
  const openData = <Button onClick={() => navigate("data", { model })}>Open Data</Button>;
  const none = text ? (
    <EmptyState title="Nothing matches">Search by name, by code or by id.</EmptyState>
  ) : domain && !all && !failure ? (
    <EmptyState icon={Database} title={`This view lists no ${simpleName(model)}`} actions={openData}>
      Its domain is <code>{domain}</code>
    </EmptyState>
  ) : (
    <EmptyState icon={Database} title={`No ${simpleName(model)} is within this user's reach`} actions={openData}>
      Create or import one, or act as someone else.
    </EmptyState>
  );
  return (
    <div className={styles.choices}>
      <SearchInput label="Search the records" value={text} onChange={setText} />
      {failure ? (
        <Notice tone="warning" title="The view’s domain cannot be applied, so every record is listed">
          <Message text={sentence(failure)} />
        </Notice>
      ) : (
        domain && (
          <span className="muted small" title={domain}>
            <Checkbox label="Also list the records outside this view’s domain" value={all} onChange={setAll} />
          </span>
        )
      )}
      <Loaded query={candidates}>
        {({ records: found }) =>
          found.length === 0
            ? none
            : found.map((record) => (
                <button
                  key={record.id}
                  type="button"
                  className={styles.choice}
                  aria-label={record.name}
                  onClick={() => onPick(record.id)}
                >
                  <strong>{record.name}</strong>
                  <span className="muted truncate grow">{record.details.join(" · ")}</span>
                  {!record.passes_guard && <Badge>{GUARD_FAILS}</Badge>}
                </button>
              ))
        }
      </Loaded>
    </div>
  );
}

export function RecordPicker({ action, procedure, id, name, onPick }: ChoiceProps & { id?: number; name?: string }) {
  const [text, setText] = useState<string>();
  const options = (useCandidates(action, procedure, text).data?.records ?? []).map((record) => ({
    value: String(record.id),
    label: record.name,
    detail: [...(record.passes_guard ? [] : [GUARD_FAILS]), ...record.details].join(" · "),
  }));
  return (
    <Picker
      label="Record to open"
      className={styles.recordPicker}
      placeholder="Choose a record…"
      value={id?.toString()}
      valueLabel={name}
      options={options}
      onSearch={setText}
      onClose={() => setText(undefined)}
      onChange={(chosen) => onPick(Number(chosen))}
    />
  );
}

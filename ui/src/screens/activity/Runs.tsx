import { History } from "lucide-react";
import { useState } from "react";
import { useRead, type RunSummary } from "@/api";
import {
  Badge,
  Button,
  EmptyState,
  Facts,
  formatInstant,
  Loaded,
  Pane,
  SearchInput,
  simpleName,
  Split,
  Stack,
  Table,
  type Column,
} from "@/components";
import { headline, RunTranscript } from "@/screens/rehearse/parts";
import { navigate } from "@/shell";
import { when, who } from "./words";

const recordOf = ({ model, id }: RunSummary) => (model ? `${simpleName(model)} ${id ?? ""}` : "");

const COLUMNS: Column<RunSummary>[] = [
  {
    id: "when",
    header: "When",
    width: 96,
    truncate: true,
    cell: (run) => <span className="muted">{when(run.started_at)}</span>,
  },
  {
    id: "procedure",
    header: "Procedure",
    truncate: true,
    cell: (run) => (
      <>
        {run.title || run.procedure} <span className="muted small">{recordOf(run)}</span>
      </>
    ),
  },
  { id: "user", header: "For", width: "14%", truncate: true, cell: (run) => run.user },
  {
    id: "status",
    header: "Result",
    width: 156,
    cell: (run) => <Badge tone={headline(run)[1]}>{headline(run)[0]}</Badge>,
  },
];

function matches(run: RunSummary, text: string): boolean {
  const words = [run.title, run.skill, run.procedure, recordOf(run), who(run), headline(run)[0], run.message];
  return words.join(" ").toLowerCase().includes(text.trim().toLowerCase());
}

/** The latest runs of procedures, from every channel. */
export function Runs({ selected, onSelect }: { selected?: number; onSelect: (run: number) => void }) {
  const [text, setText] = useState("");
  const listed = useRead("runs/list", {}, { keepPrevious: true });
  const runs = listed.data?.runs.filter((run) => matches(run, text)) ?? [];
  const shown = runs.find(({ run }) => run === selected) ?? runs[0];

  if (listed.data?.runs.length === 0) {
    return (
      <EmptyState
        icon={History}
        title="No procedure has run yet"
        actions={<Button onClick={() => navigate("rehearse")}>Rehearse one</Button>}
      >
        Every run is kept here with its cards, its result and its trace, whether it came from this window, the command
        line or an assistant.
      </EmptyState>
    );
  }
  return (
    <Split id="activity-runs" sizes={[null, 400]}>
      <Pane toolbar={<SearchInput label="Filter the runs" value={text} onChange={setText} />}>
        <Loaded query={listed}>
          {() => (
            <Table
              label="Past runs"
              columns={COLUMNS}
              rows={runs}
              rowKey={({ run }) => run}
              selected={shown?.run}
              onSelect={({ run }) => onSelect(run)}
              empty="No run matches."
            />
          )}
        </Loaded>
      </Pane>
      {shown && (
        <Pane sunken padded title={`Run ${shown.run}`}>
          <Stack gap={4}>
            <Facts
              items={[
                ["Procedure", <code>{[shown.skill, shown.procedure].filter(Boolean).join("/")}</code>],
                ["For", who(shown)],
                ["Started", formatInstant(shown.started_at)],
              ]}
            />
            <RunTranscript key={shown.run} run={shown.run} />
          </Stack>
        </Pane>
      )}
    </Split>
  );
}

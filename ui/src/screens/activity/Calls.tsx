import { useState } from "react";
import { useDebounced, useRead, type Channel, type LoggedCall } from "@/api";
import {
  Badge,
  formatDuration,
  Loaded,
  Pane,
  Row,
  SearchInput,
  Select,
  Split,
  Table,
  type Choice,
  type Column,
} from "@/components";
import { EndingBadge, wentWrong } from "./Badges";
import { CallEvents } from "./CallEvents";
import { CHANNELS, when, who } from "./words";

const COLUMNS: Column<LoggedCall>[] = [
  {
    id: "when",
    header: "When",
    width: 96,
    truncate: true,
    cell: ({ at }) => <span className="muted">{when(at)}</span>,
  },
  {
    id: "call",
    header: "Call",
    truncate: true,
    cell: (call) => (
      <>
        {call.label} {call.kind === "read" && <Badge>read</Badge>}
      </>
    ),
  },
  { id: "who", header: "By", width: 120, truncate: true, cell: (call) => <span className="muted">{who(call)}</span> },
  { id: "ending", header: "Result", width: 92, cell: (call) => <EndingBadge ended={call} /> },
  {
    id: "duration",
    header: "Took",
    width: 68,
    numeric: true,
    truncate: true,
    cell: (call) => formatDuration(call.duration_ms),
  },
];

const KINDS = {
  all: { label: "All calls", keeps: () => true },
  changes: { label: "Changes", keeps: (call: LoggedCall) => call.kind === "action" },
  reads: { label: "Reads", keeps: (call: LoggedCall) => call.kind === "read" },
  problems: { label: "Refused or failed", keeps: wentWrong },
};

const KIND_CHOICES = Object.entries(KINDS).map(([value, { label }]) => ({ value, label })) as Choice<
  keyof typeof KINDS
>[];

const CHANNEL_CHOICES = [["", "Any channel"], ...Object.entries(CHANNELS)].map(([value, label]) => ({
  value,
  label,
})) as Choice<Channel | "">[];

/** Every call that a person or an agent made, and the events of the one that is selected. */
export function Calls({ selected, onSelect }: { selected?: number; onSelect: (call: number) => void }) {
  const [text, setText] = useState("");
  const [kind, setKind] = useState<keyof typeof KINDS>("all");
  const [channel, setChannel] = useState<Channel | "">("");
  const listed = useRead(
    "activity/list",
    { text: useDebounced(text) },
    { keepPrevious: true, refreshOn: ["activity_logged", "store_changed"] },
  );
  const calls =
    listed.data?.calls.filter((call) => KINDS[kind].keeps(call) && ["", call.channel].includes(channel)) ?? [];
  const shown = calls.find(({ id }) => id === selected) ?? calls[0];
  const isFiltered = text !== "" || kind !== "all" || channel !== "";

  const toolbar = (
    <Row wrap className="grow">
      <span className="grow" style={{ minWidth: 140 }}>
        <SearchInput label="Filter the calls" value={text} onChange={setText} />
      </span>
      <Select aria-label="Kind" value={kind} options={KIND_CHOICES} onChange={setKind} />
      <Select aria-label="Channel" value={channel} options={CHANNEL_CHOICES} onChange={setChannel} />
    </Row>
  );
  return (
    <Split id="activity-calls" sizes={[null, 400]}>
      <Pane toolbar={toolbar}>
        <Loaded query={listed}>
          {() => (
            <Table
              label="Calls"
              columns={COLUMNS}
              rows={calls}
              rowKey={({ id }) => id}
              selected={shown?.id}
              onSelect={({ id }) => onSelect(id)}
              empty={
                isFiltered
                  ? "No call matches."
                  : "Nothing has been called yet. Run a command from the palette, and it appears here."
              }
            />
          )}
        </Loaded>
      </Pane>
      {shown && <CallEvents key={shown.id} call={shown} />}
    </Split>
  );
}

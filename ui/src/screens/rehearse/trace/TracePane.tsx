import {
  Coffee,
  CornerDownRight,
  FolderOpen,
  Footprints,
  MessageCircleQuestion,
  PenLine,
  RefreshCw,
  Save,
  ShieldCheck,
  X,
  Zap,
  type LucideIcon,
} from "lucide-react";
import { useMemo } from "react";
import type { Trace, TraceRow, TraceRowKind } from "@/api";
import { Badge, EmptyState, IconButton, Pane, plural, Split, ToneIcon, Tree, type TreeNode } from "@/components";
import { shortStep } from "../naming";
import { NOTE_TONES, RowDetails } from "./RowDetails";
import styles from "./Trace.module.css";

const ICONS: Record<TraceRowKind, LucideIcon> = {
  open: FolderOpen,
  guard: ShieldCheck,
  step: Footprints,
  edit: PenLine,
  chain: CornerDownRight,
  action: Zap,
  java: Coffee,
  question: MessageCircleQuestion,
  save: Save,
  reload: RefreshCw,
};

const FLAGGED = {
  stop: "Stopped here",
  limit: "A user could not",
  skipped: "Skipped",
  passed_over: "Passed over in silence",
};

function Label({ row }: { row: TraceRow }) {
  const Icon = ICONS[row.kind];
  const didNotRun = row.conditions?.some(({ subject, holds }) => !subject && !holds);
  const flags = (Object.keys(FLAGGED) as (keyof typeof FLAGGED)[]).filter((kind) =>
    row.notes?.some((note) => note.kind === kind),
  );
  return (
    <span className={styles.label} data-kind={row.kind} data-idle={didNotRun}>
      <Icon aria-hidden />
      <span className="truncate" title={row.label}>
        {shortStep(row.label)}
      </span>
      <span className="grow" />
      {didNotRun && <Badge>false</Badge>}
      {row.changes && <span className={styles.count}>{plural(row.changes.length, "change")}</span>}
      {row.stand_ins && <ToneIcon tone="simulated" label="Used a stand-in" />}
      {flags.map((kind) => (
        <ToneIcon key={kind} tone={NOTE_TONES[kind]} label={FLAGGED[kind]} />
      ))}
    </span>
  );
}

/** With more Java calls than this, the deeper ones start folded, so that the steps stay in view. */
const MOST_OPEN_CALLS = 30;

function treeOf(trace: Trace): TreeNode[] {
  const roots: TreeNode[] = [];
  const isJava = (row: number | undefined) => trace.rows[row ?? -1]?.kind === "java";
  const isLong = trace.rows.filter(({ kind }) => kind === "java").length > MOST_OPEN_CALLS;
  const nodes = trace.rows.map((row, index) => ({
    id: String(index),
    label: <Label row={row} />,
    open: !(isLong && isJava(index) && isJava(row.parent)),
    children: [] as TreeNode[],
  }));
  nodes.forEach((node, index) => (nodes[trace.rows[index]?.parent ?? -1]?.children ?? roots).push(node));
  return roots;
}

interface TracePaneProps {
  trace: Trace;
  selected: number | undefined;
  onSelect: (row: number) => void;
  onClose: () => void;
}

export function TracePane({ trace, selected, onSelect, onClose }: TracePaneProps) {
  const nodes = useMemo(() => treeOf(trace), [trace]);
  const row = trace.rows[selected ?? -1];
  return (
    <Split id="trace" sizes={[null, 400]}>
      <Pane title="Trace" actions={<IconButton small label="Close the trace" icon={X} onClick={onClose} />}>
        <Tree
          label="Trace"
          nodes={nodes}
          selected={selected?.toString()}
          onSelect={(node) => onSelect(Number(node.id))}
        />
      </Pane>
      {row ? (
        <RowDetails key={selected} row={row} />
      ) : (
        <Pane sunken>
          <EmptyState title="Select a row">The form above then shows the record at that moment.</EmptyState>
        </Pane>
      )}
    </Split>
  );
}

import clsx from "clsx";
import {
  Bell,
  Braces,
  CircleHelp,
  CircleSlash,
  CircleX,
  Coffee,
  CornerDownRight,
  Ellipsis,
  ExternalLink,
  Info,
  Layers,
  Lock,
  MousePointerClick,
  PenLine,
  Plug,
  Repeat,
  ShieldCheck,
  SlidersHorizontal,
  TextCursorInput,
  Zap,
  type LucideIcon,
} from "lucide-react";
import { Badge, type Tone } from "@/components";
import { stopsARun } from "../stand-ins/StateBadge";
import type { FoundPiece } from "./filtering";
import styles from "./Inspect.module.css";
import type { Piece, PieceKind } from "./pieces";

interface Look {
  icon?: LucideIcon;
  /** What the icon stands for. */
  meaning?: string;
  tone?: Tone;
  /** Its name is a sentence, not an identifier. */
  isProse?: boolean;
}

const LOOKS: Record<PieceKind, Look> = {
  heading: { isProse: true },
  fact: { isProse: true },
  field: { icon: TextCursorInput, meaning: "Field" },
  button: { icon: MousePointerClick, meaning: "Button", tone: "success" },
  hook: { icon: Zap, meaning: "Chain", tone: "info" },
  limit: { icon: Lock, meaning: "Limit" },
  client: { icon: Lock, meaning: "Client expression" },
  prompt: { icon: CircleHelp, meaning: "Prompt", tone: "warning", isProse: true },
  group: { icon: Layers, meaning: "action-group" },
  record: { icon: PenLine, meaning: "action-record" },
  attrs: { icon: SlidersHorizontal, meaning: "action-attrs" },
  validate: { icon: ShieldCheck, meaning: "action-validate" },
  condition: { icon: ShieldCheck, meaning: "action-condition" },
  java: { icon: Coffee, meaning: "Java", tone: "simulated" },
  script: { icon: Braces, meaning: "action-script" },
  view: { icon: ExternalLink, meaning: "View" },
  external: { icon: Plug, meaning: "Outside the form", tone: "simulated" },
  keyword: { icon: CornerDownRight, meaning: "Keyword", tone: "success" },
  missing: { icon: CircleSlash, meaning: "Missing", tone: "warning" },
  cycle: { icon: Repeat, meaning: "Loop", tone: "danger" },
  cut: { icon: Ellipsis, meaning: "Cut short" },
  set: {},
  attribute: {},
  check: { icon: CircleX, meaning: "Error on a field", tone: "danger" },
  alert: { icon: CircleHelp, meaning: "Alert", tone: "warning", isProse: true },
  error: { icon: CircleX, meaning: "Error", tone: "danger", isProse: true },
  info: { icon: Info, meaning: "Information", tone: "info", isProse: true },
  notify: { icon: Bell, meaning: "Notification", tone: "info", isProse: true },
};

function StandInMark({ state }: NonNullable<Piece["standIn"]>) {
  if (state === "source") return null;
  if (stopsARun(state)) return <Badge tone="warning">needs a stand-in</Badge>;
  return <Badge tone="simulated">{state === "skip" ? "skipped" : "stand-in"}</Badge>;
}

/** `module` is the form's own: a piece names its module only where another one wrote it. */
export function PieceLabel({ found: { piece, children }, module }: { found: FoundPiece; module: string }) {
  const { kind, name, note, code, condition, marks, standIn, source } = piece;
  const { icon: Icon, meaning, tone = "neutral", isProse } = LOOKS[kind];
  return (
    <>
      {Icon && (
        <span className={styles.icon} data-tone={tone} title={meaning} role="img" aria-label={meaning}>
          <Icon aria-hidden />
        </span>
      )}
      <span className={styles.text} data-kind={kind}>
        <span className={clsx(!isProse && "mono", styles.name)}>{name}</span>{" "}
        {kind === "heading" && <Badge>{children.length}</Badge>} {note && <span className={styles.note}>{note}</span>}{" "}
        {code && <code className={styles.code}>{code}</code>}{" "}
        {condition && (
          <code className={styles.condition}>
            <b>if</b> {condition}
          </code>
        )}{" "}
        {marks?.map((mark) => (
          <Badge key={mark.text} tone={mark.tone}>
            {mark.text}
          </Badge>
        ))}
        {standIn && <StandInMark {...standIn} />}
      </span>
      {source && source.module !== module && kind !== "fact" && <span className={styles.module}>{source.module}</span>}
    </>
  );
}

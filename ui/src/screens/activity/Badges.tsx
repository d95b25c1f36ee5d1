import type { LoggedCall, RanStatus } from "@/api";
import { Badge, type Tone } from "@/components";

const ENDINGS: Record<RanStatus, [label: string, tone: Tone]> = {
  done: ["Done", "success"],
  refused: ["Refused", "warning"],
  failed: ["Failed", "danger"],
  rolled_back: ["Rolled back", "neutral"],
};

/** The statuses that a run, a submit or a proposal can have even though its call succeeded. */
const OUTCOMES: Record<string, [label: string, tone: Tone] | undefined> = {
  incomplete: ["Incomplete", "warning"],
  nothing_changed: ["Nothing changed", "neutral"],
  suspended: ["Asked", "info"],
  declined: ["Declined", "neutral"],
  cancelled: ["Cancelled", "neutral"],
  refused: ["Refused", "warning"],
  expired: ["Expired", "warning"],
  partial: ["Partial", "warning"],
  needs_stand_in: ["Stopped", "warning"],
  interrupted: ["Interrupted", "danger"],
  error: ["Failed", "danger"],
};

type Ended = Pick<LoggedCall, "status"> & Partial<Pick<LoggedCall, "outcome">>;

const endingOf = ({ status, outcome }: Ended) => OUTCOMES[outcome ?? ""] ?? ENDINGS[status];

export function wentWrong(ended: Ended): boolean {
  return ["warning", "danger"].includes(endingOf(ended)[1]);
}

export function EndingBadge({ ended }: { ended: Ended }) {
  const [label, tone] = endingOf(ended);
  return <Badge tone={tone}>{label}</Badge>;
}

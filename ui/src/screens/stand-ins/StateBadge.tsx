import type { StandInState } from "@/api";
import { Badge, type Tone } from "@/components";

const STATES: Record<StandInState, { label: string; tone: Tone; meaning: string }> = {
  missing: { label: "Missing", tone: "warning", meaning: "A run that reaches it stops." },
  unfinished: { label: "Unfinished", tone: "warning", meaning: "It is listed as todo. A run that reaches it stops." },
  broken: { label: "Broken", tone: "danger", meaning: "Its script does not parse. A run that reaches it stops." },
  written: { label: "Written", tone: "simulated", meaning: "Its script runs in place of the real thing." },
  skip: { label: "Skipped", tone: "simulated", meaning: "Runs pass over it, and say so." },
  source: { label: "Runs", tone: "success", meaning: "The application’s own Java runs. It needs no stand-in." },
  default: { label: "Built in", tone: "neutral", meaning: "Greenroom ships it. Write your own to replace it." },
};

export function stopsARun(state: StandInState): boolean {
  return state === "missing" || state === "unfinished" || state === "broken";
}

export function StateBadge({ state }: { state: StandInState }) {
  const { label, tone, meaning } = STATES[state];
  return (
    <Badge tone={tone} title={meaning}>
      {label}
    </Badge>
  );
}

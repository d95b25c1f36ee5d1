import { PenLine } from "lucide-react";
import { useState } from "react";
import type { RunNeed, Skips, StackFrame, StandInKey } from "@/api";
import { Button, Row, SourceLink, Stack } from "@/components";
import { StandInDialog } from "@/screens/stand-ins";
import { JavaStack } from "../JavaStack";

interface StandInOffersProps {
  need: RunNeed;
  /** Where Java stopped. A stand-in for any of these methods would do. */
  stack?: StackFrame[];
  /** Runs again, skipping these besides what was skipped before. */
  onRetry: (more: Partial<Skips>) => void;
}

export function withSkips(earlier: Skips, more: Partial<Skips>): Skips {
  return { ...earlier, ...more, steps: [...earlier.steps, ...(more.steps ?? [])] };
}

export function StandInOffers({ need, stack = [], onRetry }: StandInOffersProps) {
  const [writing, setWriting] = useState<StandInKey>();
  const { skip } = need;
  return (
    <Stack>
      <JavaStack frames={stack} onStandIn={setWriting} onRetry={() => onRetry({})} />
      {stack.length === 0 && need.location && (
        <span className="muted small">
          Reached from <SourceLink at={need.location} />
        </span>
      )}
      <Row wrap>
        <Button variant="primary" icon={PenLine} onClick={() => setWriting(need.stand_in)}>
          Write it and retry
        </Button>
        {skip && <Button onClick={() => onRetry({ steps: [skip] })}>Skip this step</Button>}
        {need.stand_in.section === "java" && <Button onClick={() => onRetry({ java: true })}>Skip all Java</Button>}
        {need.in_load_hooks && (
          <Button onClick={() => onRetry({ load_hooks: true })}>Skip this form's load hooks</Button>
        )}
      </Row>
      {writing && (
        <StandInDialog
          standIn={writing}
          saveLabel="Save and retry"
          onClose={() => setWriting(undefined)}
          onSaved={() => onRetry({})}
        />
      )}
    </Stack>
  );
}

import { PenLine } from "lucide-react";
import { useState } from "react";
import type { StackFrame } from "@/api";
import { Button, Row, SourceLink } from "@/components";
import { StandInDialog } from "@/screens/stand-ins";

/** A stand-in that fails heads the stack, with its line of stand-ins.yaml. */
export function isStandIn({ location }: StackFrame): boolean {
  return /\.ya?ml$/i.test(location?.file ?? "");
}

/** With `onRetry`, saving the stand-in runs again. */
export function FailedStandIn({ frame, onRetry }: { frame: StackFrame; onRetry?: () => void }) {
  const [isEditing, setEditing] = useState(false);
  const { location, stand_in: standIn } = frame;
  if (!location || !standIn) return null;
  return (
    <Row wrap>
      <Button small icon={PenLine} onClick={() => setEditing(true)}>
        Edit the stand-in
      </Button>
      <span className="muted small">
        It failed at <SourceLink at={location} />
      </span>
      {isEditing && (
        <StandInDialog
          standIn={standIn}
          saveLabel={onRetry && "Save and retry"}
          onClose={() => setEditing(false)}
          onSaved={onRetry}
        />
      )}
    </Row>
  );
}

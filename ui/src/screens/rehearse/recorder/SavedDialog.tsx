import { Play } from "lucide-react";
import type { SavedRecording } from "@/api";
import { Button, Dialog, Row, SourceLink } from "@/components";
import { SaveAsTest } from "@/screens/tests/SaveAsTest";
import { navigate } from "@/shell";

export function SavedDialog({ saved, onClose }: { saved: SavedRecording; onClose: () => void }) {
  const { procedure, location, trial } = saved;
  function rehearse() {
    onClose();
    navigate("rehearse", { procedure });
  }
  return (
    <Dialog
      title="The procedure is saved"
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Close</Button>
          <Button variant="primary" icon={Play} onClick={rehearse}>
            Rehearse it
          </Button>
        </>
      }
    >
      <p>
        <code>{procedure}</code> is in{" "}
        <span onClick={onClose}>
          <SourceLink at={location}>{location.file}</SourceLink>
        </span>
        .
      </p>
      <Row gap={3}>
        <span className="muted grow">Keep what you just did as a test, to learn when a change breaks it.</span>
        <SaveAsTest from={{ trial }} />
      </Row>
    </Dialog>
  );
}

import { ListPlus, VenetianMask, X } from "lucide-react";
import { useState } from "react";
import { Badge, baseName, Button, IconButton, Notice, Pane, SourceView } from "@/components";
import type { ModulePlace } from "@/api";
import { NewProcedureDialog } from "../skills/NewProcedureDialog";
import { StandInDialog } from "../stand-ins";
import type { Piece } from "./pieces";

interface PieceSourceProps {
  piece: Piece;
  source: ModulePlace;
  /** The action-view through which a procedure would reach this form's buttons. */
  wayIn?: string;
  onClose: () => void;
}

/** The XML behind the chosen piece, and what can be done with it. */
export function PieceSource({ piece: { kind, name, standIn, wizard }, source, wayIn, onClose }: PieceSourceProps) {
  const [dialog, setDialog] = useState<"procedure" | "stand-in">();
  const close = () => setDialog(undefined);
  return (
    <Pane
      title={
        <>
          <span className="truncate" title={source.file}>
            {baseName(source.file)}:{source.line}
          </span>
          <Badge title="Module">{source.module}</Badge>
        </>
      }
      actions={
        <>
          {kind === "button" && name && wayIn && (
            <Button small variant="primary" icon={ListPlus} onClick={() => setDialog("procedure")}>
              Start a procedure
            </Button>
          )}
          {standIn && (
            <Button small icon={VenetianMask} onClick={() => setDialog("stand-in")}>
              {["missing", "source"].includes(standIn.state) ? "Write a stand-in" : "Edit the stand-in"}
            </Button>
          )}
          <IconButton label="Close the XML" icon={X} onClick={onClose} />
        </>
      }
    >
      {wizard && (
        <Notice banner tone="warning">
          This button can open the wizard <code>{wizard}</code>. No step can work inside one, so a procedure would leave
          its work undone.
        </Notice>
      )}
      <SourceView at={source} fill />
      {dialog === "procedure" && wayIn && <NewProcedureDialog action={wayIn} button={name} onClose={close} />}
      {dialog === "stand-in" && standIn && <StandInDialog standIn={standIn} onClose={close} />}
    </Pane>
  );
}

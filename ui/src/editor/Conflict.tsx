import { useState } from "react";
import type { FileText } from "@/api";
import { Button, Dialog, Diff, Notice } from "@/components";
import type { Edit } from "./useFile";

/** Offers both versions of a file that changed on disk while it had unsaved edits. */
export function Conflict({ file, disk, edit }: { file: string; disk: FileText; edit: Edit }) {
  const [comparing, setComparing] = useState(false);
  const choices = (small: boolean) => (
    <>
      <Button small={small} onClick={edit.discard}>
        {disk.exists ? "Use the version on disk" : "Discard my edits"}
      </Button>
      <Button small={small} onClick={edit.keepMine}>
        Keep my version
      </Button>
    </>
  );
  return (
    <>
      <Notice
        banner
        tone="warning"
        title={`This file was ${disk.exists ? "changed" : "removed"} on disk while you were editing it`}
        actions={
          <>
            {disk.exists && (
              <Button small onClick={() => setComparing(true)}>
                Compare
              </Button>
            )}
            {choices(true)}
          </>
        }
      />
      {comparing && (
        <Dialog
          wide
          title="Two versions"
          description="Red lines are only on disk, and green lines only in your version."
          onClose={() => setComparing(false)}
          footer={choices(false)}
        >
          <Diff file={file} before={disk.text} after={edit.text} />
        </Dialog>
      )}
    </>
  );
}

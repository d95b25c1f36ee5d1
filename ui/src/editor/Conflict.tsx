import { useState } from "react";
import { Button, Dialog, Diff, Notice } from "@/components";
import type { Conflict as Versions } from "./useMerge";

/** Offers both versions of the lines that changed on disk while they had unsaved edits. */
export function Conflict({ file, exists, versions }: { file: string; exists: boolean; versions: Versions }) {
  const [comparing, setComparing] = useState(false);
  const choices = (small: boolean) => (
    <>
      <Button small={small} onClick={versions.keepTheirs}>
        {exists ? "Use the version on disk" : "Discard my edits"}
      </Button>
      <Button small={small} onClick={versions.keepMine}>
        Keep my version
      </Button>
    </>
  );
  return (
    <>
      <Notice
        banner
        tone="warning"
        title={exists ? "Lines that you edited were also changed on disk" : "This file was removed while you edited it"}
        actions={
          <>
            {exists && (
              <Button small onClick={() => setComparing(true)}>
                Compare
              </Button>
            )}
            {choices(true)}
          </>
        }
      >
        {exists && "Choose for those lines. All other changes are merged, and a copy of the other version is kept."}
      </Notice>
      {comparing && (
        <Dialog
          wide
          title="Two versions"
          description="Red lines are only on disk, and green lines only in your version."
          onClose={() => setComparing(false)}
          footer={choices(false)}
        >
          <Diff file={file} before={versions.theirs} after={versions.mine} />
        </Dialog>
      )}
    </>
  );
}

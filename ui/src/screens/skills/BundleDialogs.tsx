import { useAction, useRead, type BundlePlan } from "@/api";
import { baseName, Button, Dialog, ErrorNotice, Loaded, plural, toast } from "@/components";
import { changedFiles, PlanView } from "./PlanView";

interface PlanDialogProps {
  title: string;
  description: string;
  /** The verb on the button that goes ahead. */
  action: string;
  preview: { data: BundlePlan | undefined; error: Error | null; isFetching: boolean };
  apply: { isPending: boolean; error: Error | null };
  onApply: () => void;
  onClose: () => void;
}

function PlanDialog({ title, description, action, preview, apply, onApply, onClose }: PlanDialogProps) {
  const plan = preview.error ? undefined : preview.data;
  const hasWork = !!plan && changedFiles(plan).length + plan.kept.length > 0;
  return (
    <Dialog
      wide={hasWork}
      title={title}
      description={hasWork && description}
      onClose={() => apply.isPending || onClose()}
      footer={
        <>
          <Button disabled={apply.isPending} onClick={onClose}>
            {hasWork ? "Cancel" : "Close"}
          </Button>
          {hasWork && (
            <Button variant="primary" disabled={preview.isFetching} busy={apply.isPending} onClick={onApply}>
              {action}
            </Button>
          )}
        </>
      }
    >
      <ErrorNotice error={apply.error ?? preview.error} />
      {!preview.error && <Loaded query={preview}>{(shown) => <PlanView plan={shown} />}</Loaded>}
    </Dialog>
  );
}

function announce(verb: string, done: BundlePlan) {
  const description = done.backup && `The earlier versions are in ${done.backup}.`;
  toast.success(`${verb} ${plural(changedFiles(done).length, "file")}`, { description });
}

export function ImportDialog({ zip, onClose }: { zip: string; onClose: () => void }) {
  const preview = useRead("bundle/preview", { file: zip }, { refreshOn: ["reloaded"], uncached: true });
  const apply = useAction("bundle/import", {
    quiet: true,
    onSuccess(done) {
      onClose();
      announce("Imported", done);
    },
  });
  return (
    <PlanDialog
      title={`Import ${baseName(zip)}`}
      description="Nothing is written yet. A copy is kept of whatever is replaced or removed."
      action="Import"
      onApply={() => apply.mutate({ file: zip })}
      {...{ preview, apply, onClose }}
    />
  );
}

export function DefaultsDialog({ onClose }: { onClose: () => void }) {
  const preview = useRead("defaults/preview", {}, { refreshOn: ["reloaded"], uncached: true });
  const apply = useAction("defaults/reload", {
    quiet: true,
    onSuccess(done) {
      onClose();
      announce("Restored", done);
    },
  });
  return (
    <PlanDialog
      title="Reload built-in defaults"
      description="The sample’s files go back to how they came, and a copy of your versions is kept. Your own skills and the stored records stay."
      action="Restore"
      onApply={() => apply.mutate({})}
      {...{ preview, apply, onClose }}
    />
  );
}

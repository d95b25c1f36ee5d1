import { useEvent } from "@/api";
import { toast } from "@/components";
import { navigate } from "@/shell/navigation";
import { WORKFLOW_STATUSES } from "./WorkflowRuns";

const MOST_TOLD = 3;

/** Announces the workflows that a save started outside a run, where there is no result to list them. */
export function useWorkflowNews() {
  useEvent("workflows_started", ({ runs, total }) => {
    for (const { name, record, status, message, tasks } of runs.slice(0, MOST_TOLD)) {
      const [words, tone] = WORKFLOW_STATUSES[status];
      const asked = tasks.map(({ title, users }) => `“${title}” waits for ${users.join(" or ")}.`).join(" ");
      const show = tone === "danger" || tone === "simulated" ? toast.warning : toast.info;
      show(`Workflow ${name}${record ? ` on ${record}` : ""}: ${words.toLowerCase()}`, {
        description: message ?? asked,
        action: tasks.length > 0 ? { label: "Open the Inbox", onClick: () => navigate("inbox") } : undefined,
        duration: 8000,
      });
    }
    if (total > MOST_TOLD) toast.info(`${total - MOST_TOLD} more workflows started.`);
  });
}

import { FileText, RefreshCw } from "lucide-react";
import { useAction, useRead } from "@/api";
import { toast } from "@/components";
import { useCommands } from "./commands";
import { navigate } from "./navigation";

/** The palette's entries that come from the workspace. */
export function WorkspaceCommands() {
  const files = useRead("files/list", {}, { keepPrevious: true, refreshOn: ["reloaded"] }).data?.files ?? [];
  const reload = useAction("workspace/reload", { onSuccess: () => toast.success("The workspace is up to date") });
  useCommands("Workspace", [
    { title: "Reload the workspace", icon: RefreshCw, run: () => reload.mutate({}) },
    ...files.map((file) => ({ title: file, icon: FileText, onSearch: true, run: () => navigate("skills", { file }) })),
  ]);
  return null;
}

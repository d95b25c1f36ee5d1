import { useEffect, useState } from "react";
import { useEvent, type WorkspaceStatus } from "@/api";
import { baseName, Button, plural, Spinner, toast, ToneIcon } from "@/components";
import { useWorkflowNews } from "@/workflows/news";
import { navigate } from "./navigation";

const NEWS_MS = 2500;

/** Whether the files are being read, what was just read, and how many problems they have. */
export function ReloadState({ status }: { status: WorkspaceStatus }) {
  const { errors, warnings, watch_failure: watchFailure } = status;
  const [reloading, setReloading] = useState(false);
  const [news, setNews] = useState<{ text: string }>();

  useWorkflowNews();
  useEvent("reloading", () => setReloading(true));
  useEvent("reloaded", ({ files }) => {
    setReloading(false);
    const [only] = files;
    if (only) setNews({ text: `Reloaded ${files.length === 1 ? baseName(only) : plural(files.length, "file")}` });
  });
  useEffect(() => {
    const warning = { id: "watch", description: watchFailure, duration: Infinity };
    if (watchFailure) toast.warning("Outside changes will show up late", warning);
  }, [watchFailure]);
  useEffect(() => {
    const timer = setTimeout(() => setNews(undefined), NEWS_MS);
    return () => clearTimeout(timer);
  }, [news]);

  const counts = [errors > 0 && plural(errors, "error"), warnings > 0 && plural(warnings, "warning")].filter(Boolean);
  return (
    <>
      <Button
        variant="ghost"
        title="Show the workspace's problems"
        onClick={() => navigate("skills", { side: "problems" })}
      >
        {reloading ? <Spinner /> : <ToneIcon tone={errors ? "danger" : warnings ? "warning" : "success"} />}
        {counts.join(", ") || "No problems"}
      </Button>
      <span className="truncate grow muted small" role="status">
        {reloading ? "Reloading…" : news?.text}
      </span>
    </>
  );
}

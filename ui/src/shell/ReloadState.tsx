import { useEffect, useState } from "react";
import { useEvent } from "@/api";
import { baseName, Button, plural, Spinner, toast, ToneIcon } from "@/components";
import { navigate } from "./navigation";

const NEWS_MS = 2500;

/** Whether the files are being read, what was just read, and how many problems they have. */
export function ReloadState({ errors, warnings }: { errors: number; warnings: number }) {
  const [reloading, setReloading] = useState(false);
  const [news, setNews] = useState<{ text: string }>();

  useEvent("reloading", () => setReloading(true));
  useEvent("reloaded", ({ files }) => {
    setReloading(false);
    const [only] = files;
    if (only) setNews({ text: `Reloaded ${files.length === 1 ? baseName(only) : plural(files.length, "file")}` });
  });
  useEvent("watch_failed", ({ message }) =>
    toast.warning("Outside changes will not show up by themselves", { description: message, duration: Infinity }),
  );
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

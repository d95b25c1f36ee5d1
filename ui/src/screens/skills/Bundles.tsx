import { ArrowDownUp, Download, GitCompareArrows, RotateCcw, Upload } from "lucide-react";
import { useState } from "react";
import { call, showError } from "@/api";
import { baseName, IconButton, Menu, MenuItem, plural, toast } from "@/components";
import { useDrafts } from "@/editor/drafts";
import { pickFile, useCommands } from "@/shell";
import { DefaultsDialog, ImportDialog } from "./BundleDialogs";
import { DeploymentDialog } from "./DeploymentDialog";

async function exportBundle() {
  const picked = await pickFile("Export a bundle", ["zip"], "bundle.zip");
  if (!picked) return;
  const { entries, left_out: leftOut } = await call("bundle/export", { file: picked });
  const unsaved = Object.values(useDrafts.getState()).some(Boolean) ? ["Unsaved edits are not in it"] : [];
  const missing = [...unsaved, ...leftOut];
  const title = `Wrote ${plural(entries.length, "file")} into ${baseName(picked)}`;
  if (missing.length === 0) toast.success(title);
  else toast.warning(title, { description: `${missing.join(". ")}.`, duration: 15_000 });
}

/** The ways in which skills come into the workspace and leave it. */
export function Bundles() {
  const [open, setOpen] = useState<{ zip: string } | "defaults">();
  const [compared, setCompared] = useState<string | null>(null);
  const close = () => setOpen(undefined);
  const commands = [
    {
      title: "Import a bundle…",
      icon: Download,
      run: () => pickFile("Import a bundle", ["zip"]).then((zip) => zip && setOpen({ zip }), showError),
    },
    { title: "Export a bundle…", icon: Upload, run: () => exportBundle().catch(showError) },
    {
      title: "Compare with a server's bundle…",
      icon: GitCompareArrows,
      run: () => pickFile("Compare with a server's bundle", ["zip"]).then((zip) => setCompared(zip ?? null), showError),
    },
    { title: "Reload built-in defaults…", icon: RotateCcw, run: () => setOpen("defaults") },
  ];
  useCommands("Import and export", commands);
  return (
    <>
      <Menu trigger={<IconButton label="Import and export" variant="default" icon={ArrowDownUp} />}>
        {commands.map(({ title, icon, run }) => (
          <MenuItem key={title} icon={icon} onSelect={run}>
            {title}
          </MenuItem>
        ))}
      </Menu>
      {compared && <DeploymentDialog zip={compared} onClose={() => setCompared(null)} />}
      {open === "defaults" ? <DefaultsDialog onClose={close} /> : open && <ImportDialog {...open} onClose={close} />}
    </>
  );
}

import { invokeDesktop } from "@/api/call";
import { showError } from "@/api";
import { restoreDrafts } from "@/editor/drafts";
import { restoreForms } from "@/screens/rehearse/form/openForms";
import { allWritten, restoreInputs } from "@/unsaved";

export interface Desktop {
  /** Why no workspace is open, if none is. */
  failure: string | null;
  /** Folders, the latest first. */
  recent: string[];
}

/** What was unsaved comes back before anything can be typed over it. */
export async function loadDesktop(): Promise<Desktop> {
  const desktop = await invokeDesktop<Desktop>("start");
  if (!desktop.failure) await Promise.all([restoreDrafts(), restoreInputs().then(restoreForms)]).catch(showError);
  return desktop;
}

export function closeWindow() {
  allWritten()
    .then(() => invokeDesktop("close_window"))
    .catch(showError);
}

/** Another workspace starts from a fresh page, so that nothing of this one lingers. */
export function openWorkspace(which: "picked" | "sample" | { folder: string }) {
  allWritten()
    .then(() => invokeDesktop<boolean>("open_workspace", { which }))
    .then((opened) => opened && location.reload(), showError);
}

import { invokeDesktop } from "@/api/call";
import { showError } from "@/api";

export interface Desktop {
  /** Why no workspace is open, if none is. */
  failure: string | null;
  /** Folders, the latest first. */
  recent: string[];
}

export function loadDesktop(): Promise<Desktop> {
  return invokeDesktop("start");
}

/** Another workspace starts from a fresh page, so that nothing of this one lingers. */
export function openWorkspace(which: "picked" | "sample" | { folder: string }) {
  invokeDesktop<boolean>("open_workspace", { which }).then((opened) => opened && location.reload(), showError);
}

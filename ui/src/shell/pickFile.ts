import { invokeDesktop } from "@/api/call";

/** Asks for a file to read in the system's own dialog; with `saveAs`, a name to propose, for one to write. */
export function pickFile(title: string, extensions: string[], saveAs?: string): Promise<string | null> {
  return invokeDesktop("pick_file", { title, extensions, saveAs });
}

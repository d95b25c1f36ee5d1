import { create } from "zustand";
import { call, type FileDraft } from "@/api";
import { queryClient } from "@/api/hooks";
import { inTurn, keepOnDisk } from "@/unsaved";

/** The unsaved edits, by file. Each is also written to disk as it changes. */
export const useDrafts = create<Record<string, FileDraft | undefined>>(() => ({}));

/** A restored draft keeps its id. Any other is this window's, so that it cannot overwrite another window's. */
const restoredIds = new Map<string, string>();
const windowId = crypto.getRandomValues(new Uint32Array(2)).join("-");
const idOf = (file: string) => restoredIds.get(file) ?? windowId;

export function setDraft(file: string, draft: Pick<FileDraft, "text" | "base"> | undefined) {
  useDrafts.setState({ [file]: draft && { ...draft, file, id: idOf(file) } });
  keepOnDisk(`draft ${file}`, () => {
    const latest = useDrafts.getState()[file];
    return latest ? call("drafts/keep", latest) : call("drafts/discard", { file, id: idOf(file) });
  });
}

export function draftsIn(folder: string): FileDraft[] {
  return Object.values(useDrafts.getState()).flatMap((draft) => (draft?.file.startsWith(`${folder}/`) ? draft : []));
}

/** For a folder that has been renamed. */
export function moveDrafts(from: string, to: string) {
  for (const draft of draftsIn(from)) {
    setDraft(to + draft.file.slice(from.length), draft);
    setDraft(draft.file, undefined);
  }
}

/** Of two drafts of one file the newer comes back, and the other waits for the next start. */
export async function restoreDrafts() {
  const { drafts } = await call("drafts/list", {});
  const restored = drafts.filter(({ file }) => !(file in useDrafts.getState()));
  for (const draft of restored) {
    restoredIds.set(draft.file, draft.id);
    useDrafts.setState({ [draft.file]: draft });
  }
}

/** A refusal leaves the draft as it is. */
export function saveDraft(file: string): Promise<void> {
  return inTurn(async () => {
    const draft = useDrafts.getState()[file];
    if (!draft) return;
    const saved = await call("files/save", draft);
    queryClient.setQueriesData({ queryKey: ["files/read", { file }] }, saved);
    const { text } = useDrafts.getState()[file] ?? saved;
    // Until the new answer reaches the editor, the draft must still be shown in its place.
    setDraft(file, { text, base: saved.text });
  });
}

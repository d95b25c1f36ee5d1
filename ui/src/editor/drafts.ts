import { create } from "zustand";
import { call, type FileDraft } from "@/api";
import { queryClient } from "@/api/hooks";
import { toast } from "sonner";

/** The unsaved edits, by file. Each is also written to disk a moment after it changes. */
export const useDrafts = create<Record<string, FileDraft | undefined>>(() => ({}));

const KEEP_AFTER_MS = 250;
const timers = new Map<string, ReturnType<typeof setTimeout>>();
let lastWrite: Promise<unknown> = Promise.resolve();

/** Writes go one after another, or a late copy of a draft could outlive its save. */
function inTurn<Answer>(write: () => Promise<Answer>): Promise<Answer> {
  const written = lastWrite.then(write);
  lastWrite = written.catch(() => undefined);
  return written;
}

/** A restored draft keeps its id. Any other is this window's, so that it cannot overwrite another window's. */
const restoredIds = new Map<string, string>();
const windowId = crypto.getRandomValues(new Uint32Array(2)).join("-");
const idOf = (file: string) => restoredIds.get(file) ?? windowId;

function keepOnDisk(file: string) {
  inTurn(() => {
    const draft = useDrafts.getState()[file];
    return draft ? call("drafts/keep", draft) : call("drafts/discard", { file, id: idOf(file) });
  }).catch((error: Error) =>
    toast.warning("Unsaved edits will not outlive this window", { id: "drafts", description: error.message }),
  );
}

export function setDraft(file: string, draft: Pick<FileDraft, "text" | "base"> | undefined) {
  useDrafts.setState({ [file]: draft && { ...draft, file, id: idOf(file) } });
  if (timers.has(file)) return;
  const keep = () => {
    timers.delete(file);
    keepOnDisk(file);
  };
  timers.set(file, setTimeout(keep, KEEP_AFTER_MS));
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
    // Until the new answer reaches the editor, the draft must go on standing for it.
    setDraft(file, { text, base: saved.text });
  });
}

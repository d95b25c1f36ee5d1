import { toast } from "sonner";

let lastWrite: Promise<unknown> = Promise.resolve();
const waiting = new Set<string>();

/** Writes go one after another, or a late copy of a draft could outlive its save. */
export function inTurn<Answer>(write: () => Promise<Answer>): Promise<Answer> {
  const written = lastWrite.then(write);
  lastWrite = written.catch(() => undefined);
  return written;
}

/** Starts at once. `write` must read the state when it runs, since the changes made until then share it. */
export function keepOnDisk(key: string, write: () => Promise<unknown>) {
  if (waiting.has(key)) return;
  waiting.add(key);
  inTurn(() => {
    waiting.delete(key);
    return write();
  }).catch((error: Error) =>
    toast.warning("Unsaved edits will not outlive this window", { id: "unsaved", description: error.message }),
  );
}

export async function allWritten() {
  const awaited = lastWrite;
  await awaited;
  if (awaited !== lastWrite) await allWritten();
}

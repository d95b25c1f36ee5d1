import { toast } from "sonner";
import { call, type LiveScreen, type Skips } from "@/api";
import { inputsOfKind, keepOnDisk, setInput } from "@/unsaved";
import { LiveForm, type Address, type Entry, type FormState } from "./LiveForm";

/** The window's part of a form with unsaved work. The workbench keeps the rest, under the same name. */
interface KeptForm extends Pick<FormState, "edited" | "isEdited" | "lacking" | "hasDraft"> {
  name: string;
  address: Address;
  skips: Skips;
  entries: Record<string, Entry>;
  lockedBy: number | null;
}

function keptPart({ address, skips, store }: LiveForm): KeptForm | undefined {
  const { screen, entries, edited, isEdited, lacking, hasDraft } = store.getState();
  const typed = Object.entries(entries);
  const isInUse = hasDraft || screen?.recording || screen?.sheets.some(({ kind }) => kind === "wizard");
  if (!screen || (!isEdited && !isInUse && typed.length === 0)) return undefined;
  const unsent = Object.fromEntries(typed.flatMap(([path, it]) => (it ? [[path, { ...it, isSent: false }]] : [])));
  const state = { entries: unsent, edited, isEdited, lacking, hasDraft };
  return { name: screen.form, address, skips, lockedBy: screen.locked_by, ...state };
}

/** The key of what is typed in the dialog that saves a form's recording. */
export function draftKey(name: string | undefined): string {
  return `recording ${name}`;
}

function forget(name: string) {
  setInput(`form ${name}`, undefined);
  setInput(draftKey(name), undefined);
  return call("form/forget", { form: name });
}

/** Keeps a form on disk for as long as it has edits, a wizard or a recording. Gives the function to call once it is closed. */
export function keepWhileEdited(form: LiveForm): () => void {
  let onDisk: LiveScreen | undefined = form.store.getState().screen;
  let isClosed = false;
  async function write() {
    const [kept, { screen }] = [isClosed ? undefined : keptPart(form), form.store.getState()];
    if (onDisk && onDisk.form !== kept?.name) await forget(onDisk.form);
    if (kept && screen !== onDisk) await form.call("form/keep", {});
    if (kept) setInput(`form ${kept.name}`, kept);
    onDisk = kept && screen;
  }
  const keep = () => keepOnDisk(`form ${form.key}`, write);
  form.store.subscribe(keep);
  return () => {
    isClosed = true;
    keep();
  };
}

async function resume({ name, address, skips, lockedBy, ...state }: KeptForm): Promise<LiveForm[]> {
  try {
    const screen = await call("form/resume", { form: name }, { user: address.user, agent: address.agent });
    const form = new LiveForm(address, skips);
    // Its first refresh then finds out whether that run has saved the edits.
    form.store.setState({ ...state, screen: { ...screen, locked_by: screen.locked_by ?? lockedBy } });
    return [form];
  } catch (error) {
    toast.warning(`A form of ${address.action} with unsaved edits cannot be opened`, {
      description: `${(error as Error).message}. It is tried again at the next start.`,
      duration: Infinity,
      action: { label: "Discard it", onClick: () => void forget(name) },
    });
    return [];
  }
}

/** The forms that had unsaved edits when a window last closed. */
export async function resumeForms(): Promise<LiveForm[]> {
  return (await Promise.all(inputsOfKind<KeptForm>("form").map(([, kept]) => resume(kept)))).flat();
}

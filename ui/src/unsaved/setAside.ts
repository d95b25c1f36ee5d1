import { toast } from "sonner";
import { call } from "@/api";

interface Loss {
  /** Of the file or the entry that the text was written for. */
  name: string;
  text: string;
  /** What to tell the user, such as "Discarded the edits". */
  title: string;
  undo?: () => void;
}

const LONG_ENOUGH_MS = 15_000;

/** Await this before dropping text. It throws where no copy can be written, and then the text must stay. */
export async function setAside({ name, text, title, undo }: Loss) {
  const { copy } = await call("drafts/set_aside", { name, text });
  const action = undo && { label: "Undo", onClick: undo };
  toast(title, { description: `A copy is in ${copy}`, duration: LONG_ENOUGH_MS, action });
}

import { useEffect } from "react";
import { toast } from "sonner";
import { showError, useRead, type FileDraft, type FileText } from "@/api";
import { baseName } from "@/components/format";
import { setAside } from "@/unsaved";
import { setDraft, useDrafts } from "./drafts";

/** Both sides' edits, with one side's where they overlap. */
export interface Conflict {
  mine: string;
  theirs: string;
  keepMine: () => void;
  keepTheirs: () => void;
}

/** Drops a draft for `next`, once `lost` has a copy. If more was typed meanwhile, the draft stays. */
export function replaceDraft(draft: FileDraft, next: Parameters<typeof setDraft>[1], lost: string, title: string) {
  const { file } = draft;
  const isCurrent = (text: string | undefined) => useDrafts.getState()[file]?.text === text;
  // An Undo must not drop what has been typed since.
  function undo() {
    const later = useDrafts.getState()[file];
    if (!later || isCurrent(next?.text)) setDraft(file, draft);
    else replaceDraft(later, draft, later.text, `Went back to the earlier edits of ${baseName(file)}`);
  }
  setAside({ name: file, text: lost, title, undo }).then(
    () => isCurrent(draft.text) && setDraft(file, next),
    showError,
  );
}

/** Brings what has changed on disk into a draft that started from an older text. Gives what it cannot settle. */
export function useMerge(outdated: FileDraft | undefined, disk: FileText): Conflict | undefined {
  const texts = outdated && disk.exists ? { base: outdated.base, mine: outdated.text, theirs: disk.text } : null;
  const merge = useRead("drafts/merge", texts, { keepPrevious: true, refreshOn: [], uncached: true });
  const isCurrent = !merge.isPlaceholderData;
  const merged = disk.exists ? merge.data : outdated && { favouring_mine: outdated.text, favouring_theirs: "" };
  const agreed =
    disk.exists && merged?.favouring_mine === merged?.favouring_theirs ? merged?.favouring_mine : undefined;

  useEffect(() => {
    if (!outdated || agreed === undefined || !isCurrent || useDrafts.getState()[outdated.file] !== outdated) return;
    setDraft(outdated.file, { text: agreed, base: disk.text });
    toast(`${baseName(outdated.file)} changed on disk, and your edits were merged with it`, { id: outdated.file });
  }, [outdated, agreed, isCurrent, disk.text]);

  if (!outdated || !merged || agreed !== undefined) return undefined;
  const { favouring_mine: mine, favouring_theirs: theirs } = merged;
  const name = baseName(outdated.file);
  if (!disk.exists) {
    const keepMine = () => setDraft(outdated.file, { text: mine, base: "" });
    return { mine, theirs, keepMine, keepTheirs: () => discardDraft(outdated) };
  }
  const settle = (text: string, lost: string, title: string) => () =>
    isCurrent && replaceDraft(outdated, { text, base: disk.text }, lost, title);
  return {
    mine,
    theirs,
    keepMine: settle(mine, disk.text, `Kept your lines of ${name}, not those on disk`),
    keepTheirs: settle(theirs, outdated.text, `Kept the lines of ${name} on disk, not yours`),
  };
}

export function discardDraft(draft: FileDraft) {
  replaceDraft(draft, undefined, draft.text, `Discarded the edits of ${baseName(draft.file)}`);
}

import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";
import { useDebounced, useRead, type CallError, type FileText } from "@/api";
import { queryClient } from "@/api/hooks";
import { saveDraft, setDraft, useDrafts } from "./drafts";
import { discardDraft, useMerge } from "./useMerge";

/** A file's text as the editor shows it: its draft if it has one, or else what is on disk. */
export function useFileText(file: string) {
  const disk = useRead("files/read", { file }, { refreshOn: ["reloaded"] });
  const draft = useDrafts((drafts) => drafts[file]);
  return { disk, draft, text: draft?.text ?? disk.data?.text };
}

/** The editing of one file, whose text on disk is known. */
export function useEdit(file: string, disk: FileText) {
  const draft = useDrafts((drafts) => drafts[file]);
  const text = draft?.text ?? disk.text;
  const isSaved = !draft || (disk.exists && text === disk.text);
  const save = useMutation<unknown, CallError, string>({
    mutationFn: saveDraft,
    onError: ({ code }) => code === "conflict" && queryClient.invalidateQueries({ queryKey: ["files/read", { file }] }),
  });

  useEffect(() => {
    if (draft && isSaved) setDraft(file, undefined);
  }, [file, draft, isSaved]);

  const isOutdated = !isSaved && draft.base !== disk.text && !save.isPending;
  const conflict = useMerge(isOutdated ? draft : undefined, disk);

  const settled = useDebounced(text, 120);
  const check = useRead("workspace/check_draft", settled === text ? { file, text } : null, {
    keepPrevious: true,
    refreshOn: ["reloaded"],
  });

  return {
    text,
    isSaved,
    /** The text on disk that `text` was edited from. */
    base: draft?.base ?? disk.text,
    /** Whether the file has changed on disk under the draft. */
    isOutdated,
    conflict,
    problems: check.data?.diagnostics ?? [],
    /** False while the problems are still those of an earlier text. */
    isChecked: check.isSuccess && !check.isPlaceholderData,
    wasEverChecked: check.data !== undefined,
    checkFailure: check.error,
    isSaving: save.isPending,
    // A save that met a change on disk is overtaken by the merge.
    refusal: !isSaved && save.variables === file && save.error?.code !== "conflict" ? save.error : null,
    save: () => save.mutate(file),
    change(next: string) {
      if (save.error) save.reset();
      setDraft(file, { text: next, base: useDrafts.getState()[file]?.base ?? disk.text });
    },
    discard: () => draft && discardDraft(draft),
  };
}

export type Edit = ReturnType<typeof useEdit>;

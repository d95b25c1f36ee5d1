import { useEffect } from "react";
import { create } from "zustand";
import { call, showError, type RoomView } from "@/api";
import type { Answers } from "./TypedField";

/** What has been typed and is not yet known to be in the store, by room. */
const useTyped = create<Record<string, Answers | undefined>>(() => ({}));
let saving: Promise<unknown> = Promise.resolve();

/** Resolves once all that was typed has been stored. */
export function answersSaved(): Promise<unknown> {
  return saving;
}

/** A room keeps its answers, so that they outlive the window, and a change voids the approval that waits. */
export function useSubmitForm(room: RoomView): [Answers, (answers: Answers) => void] {
  const key = `${room.id} ${room.opened_at}`;
  const typed = useTyped((forms) => forms[key]);
  function change(answers: Answers) {
    useTyped.setState({ [key]: answers });
    // One after another, and only the latest.
    const save = () => useTyped.getState()[key] === answers && call("rooms/answer", { room: room.id, form: answers });
    saving = saving.then(save).catch(showError);
  }
  const isStored = JSON.stringify(typed) === JSON.stringify(room.answers);
  useEffect(() => {
    if (isStored) void saving.then(() => useTyped.getState()[key] === typed && useTyped.setState({ [key]: undefined }));
  }, [isStored, key, typed]);
  return [typed ?? room.answers, change];
}

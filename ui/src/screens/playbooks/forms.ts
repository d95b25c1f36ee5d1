import { create } from "zustand";
import type { Answers } from "./TypedField";

const NO_ANSWERS: Answers = {};
const useForms = create<Record<string, Answers>>(() => ({}));

/** What is typed in a room's form outlives a visit to another tab, or to the Inbox. */
export function useSubmitForm(room: { id: number; opened_at: string }): [Answers, (answers: Answers) => void] {
  const key = `${room.id} ${room.opened_at}`;
  return [useForms((forms) => forms[key] ?? NO_ANSWERS), (answers) => useForms.setState({ [key]: answers })];
}

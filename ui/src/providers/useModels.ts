import { create } from "zustand";
import { useRead, type ModelChoice } from "@/api";

const PREFIX = "model of ";

/** Each workspace's choice, as JSON. It is kept in the window's own storage, where no workspace can plant one. */
const useChoices = create<Record<string, string | undefined>>(() => ({}));

function written({ code, address }: ModelChoice): string {
  return JSON.stringify([code, address]);
}

/** The language models, and the one that the user chose, for as long as its address is the one that they saw. */
export function useModels() {
  const listed = useRead("chat/models", {}, { keepPrevious: true, refreshOn: ["reloaded"] });
  const root = useRead("workspace/status", {}, { keepPrevious: true, refreshOn: [] }).data?.root;
  const key = PREFIX + (root ?? "");
  const kept = useChoices((choices) => choices[key] ?? localStorage.getItem(key));
  const chosen = listed.data?.models.find((model) => root !== undefined && written(model) === kept);
  return {
    listed,
    chosen,
    choice: chosen && { code: chosen.code, address: chosen.address },
    choose: (choice: ModelChoice) => {
      localStorage.setItem(key, written(choice));
      useChoices.setState({ [key]: written(choice) });
    },
  };
}

import { useRead } from "@/api";

export function useShape(model: string | null | undefined) {
  return useRead("records/shape", model ? { model } : null, { refreshOn: ["reloaded"] }).data;
}

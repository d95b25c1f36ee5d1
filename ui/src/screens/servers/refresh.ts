import type { ActionId } from "@/api";
import { queryClient } from "@/api/hooks";

/** Servers, verifications and chats are saved outside the store, so no event says that they have changed. */
export function refresh(id: ActionId): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [id] });
}

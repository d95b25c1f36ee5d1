import { useWaitingCards } from "./useWaitingCards";

/** How many cards are waiting, for the top bar. */
export function useInboxCount(): number | undefined {
  return useWaitingCards().data?.cards.length;
}

import { useEffect } from "react";
import { useRead } from "@/api";

const TICK_MS = 30_000;

/** The cards that the acting user is shown. They are read again as time passes, since no event reports an expiry. */
export function useWaitingCards() {
  const inbox = useRead("inbox/list", {}, { keepPrevious: true });
  const { refetch } = inbox;
  const isAnyWaiting = !!inbox.data?.cards.length;
  useEffect(() => {
    if (!isAnyWaiting) return;
    const timer = setInterval(() => void refetch({ cancelRefetch: false }), TICK_MS);
    return () => clearInterval(timer);
  }, [isAnyWaiting, refetch]);
  return inbox;
}

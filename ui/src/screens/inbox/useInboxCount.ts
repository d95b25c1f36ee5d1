/** How many cards are waiting, for the top bar and the rail. */
export function useInboxCount(): number | undefined {
  return undefined;
}

import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef, type KeyboardEvent } from "react";

/** Up to this many rows are all drawn, so that a short list also works in a place with no height of its own. */
const DRAWN_WHOLE = 120;

/**
 * The rows of a long list that are in view, and the blank space that stands for the others.
 * The `current` row is kept in view, with so many rows `following` it where there is room.
 */
export function useVisibleRows(count: number, rowHeight: number, current = -1, following = 0) {
  const scroller = useRef<HTMLDivElement>(null);
  const long = count > DRAWN_WHOLE;
  const virtualizer = useVirtualizer({
    count,
    enabled: long,
    overscan: 12,
    estimateSize: () => rowHeight,
    getScrollElement: () => scroller.current,
  });

  useEffect(() => {
    if (current < 0) return;
    const row = (index: number) => scroller.current?.querySelector(`[data-index="${index}"]`);
    // A selection may open a pane, which takes its room from this list only at the next layout.
    const frame = requestAnimationFrame(() => {
      if (!row(current)) return virtualizer.scrollToIndex(current, { align: "center" });
      [current + following, current].forEach((index) => row(index)?.scrollIntoView({ block: "nearest" }));
    });
    return () => cancelAnimationFrame(frame);
  }, [current, following, virtualizer]);

  const items = virtualizer.getVirtualItems();
  return {
    scroller,
    long,
    indexes: long ? items.map((item) => item.index) : Array.from({ length: count }, (_, index) => index),
    before: items[0]?.start ?? 0,
    after: long ? virtualizer.getTotalSize() - (items.at(-1)?.end ?? 0) : 0,
    measure: long ? virtualizer.measureElement : undefined,
  };
}

/** The row that an arrow, paging, Home or End key moves to. Keys typed in a row's own controls are left to them. */
export function rowAfterKey(event: KeyboardEvent, current: number, count: number): number | undefined {
  const moves: Record<string, number> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: 15,
    PageUp: -15,
    Home: -count,
    End: count,
  };
  const move = moves[event.key];
  if (move === undefined || count === 0 || event.target !== event.currentTarget) return undefined;
  event.preventDefault();
  return Math.min(count - 1, Math.max(0, current + move));
}

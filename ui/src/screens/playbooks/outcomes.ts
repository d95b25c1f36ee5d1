import type { RoomOutcome } from "@/api";
import type { Tone } from "@/components";

/** Each as a badge, and as the title of a receipt. */
export const OUTCOMES: Record<RoomOutcome, { badge: string; title: string; tone: Tone }> = {
  submitted: { badge: "submitted", title: "Submitted", tone: "success" },
  unknown: { badge: "unknown", title: "A call’s outcome is unknown", tone: "warning" },
  failed: { badge: "failed", title: "Submitted in part: a call failed", tone: "danger" },
  held: { badge: "held", title: "Submitted in part: a call is held", tone: "warning" },
  cancelled: { badge: "cancelled", title: "Cancelled", tone: "neutral" },
  partly_cancelled: { badge: "part cancelled", title: "Cancelled in part", tone: "warning" },
  declined: { badge: "declined", title: "Declined", tone: "danger" },
  abandoned: { badge: "abandoned", title: "Abandoned", tone: "neutral" },
};

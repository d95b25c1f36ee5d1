import { toast } from "sonner";
import type { LiveScreen } from "@/api";

const LONG_ENOUGH_MS = 8000;

/** A gesture's messages outlast the next gesture, which may follow it at once. */
export function announce({ messages, views, outside, stop }: LiveScreen) {
  for (const { kind, title, text } of messages.filter((said) => said.text !== stop?.message)) {
    const show = kind === "error" ? toast.error : toast.info;
    show(title ?? text, { id: text, description: title && text, duration: LONG_ENOUGH_MS });
  }
  for (const text of outside) toast(text, { id: text, duration: LONG_ENOUGH_MS });
  for (const view of views) toast(`A browser would now open “${view.title ?? view.name ?? view.action}”.`);
}

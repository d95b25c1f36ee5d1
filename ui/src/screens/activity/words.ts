import type { Channel } from "@/api";

export const CHANNELS: Record<Channel, string> = {
  window: "Window",
  command_line: "Command line",
  mcp: "MCP",
  chat: "Chat",
};

export function who({ user, agent }: { user: string | null; agent: string | null }): string {
  return [user, agent].filter(Boolean).join(" through ");
}

const TIME = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });
const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });

/** The time for today, and otherwise the day. */
export function when(instant: string): string {
  const date = new Date(instant);
  return (date.toDateString() === new Date().toDateString() ? TIME : DAY).format(date);
}

/** Each value at its path, as JSON but for texts, so that nothing nested is left out. */
export function leaves(value: unknown, path = ""): [path: string, text: string][] {
  const isNested = (part: unknown) => typeof part === "object" && part !== null;
  const parts = isNested(value) ? Object.entries(value) : [];
  if (parts.length === 0 || (Array.isArray(value) && !value.some(isNested))) {
    const text = typeof value === "string" && value !== "" ? value : JSON.stringify(value);
    return path === "" && (text === "{}" || value === undefined) ? [] : [[path || "parameters", text]];
  }
  return parts.flatMap(([key, part]) => leaves(part, path ? `${path}.${key}` : key));
}

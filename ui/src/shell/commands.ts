import type { LucideIcon } from "lucide-react";
import { useEffect } from "react";
import { isShortcut } from "./shortcuts";

export interface Command {
  title: string;
  detail?: string;
  icon?: LucideIcon;
  /** Such as `Mod+S` or `Mod+Shift+Z`. */
  shortcut?: string;
  disabled?: boolean;
  /** Left out of the palette until something is typed. */
  onSearch?: boolean;
  /** Its shortcut works while a dialog is open too. */
  overDialogs?: boolean;
  run: () => void;
}

export interface CommandGroup {
  heading: string;
  commands: readonly Command[];
}

const groups = new Set<CommandGroup>();

/** Offers commands in the palette, and by their shortcuts, while the component is shown. */
export function useCommands(heading: string, commands: readonly Command[]) {
  useEffect(() => {
    const group = { heading, commands: commands.filter((command) => !command.disabled) };
    groups.add(group);
    return () => void groups.delete(group);
  });
}

/** The groups that every screen has. A screen's own come before them. */
const USUAL_HEADINGS = ["From the skills", "Go to", "Workspace", "Window"];

export function offeredCommands(): CommandGroup[] {
  return [...groups].sort((a, b) => USUAL_HEADINGS.indexOf(a.heading) - USUAL_HEADINGS.indexOf(b.heading));
}

/** Undo, redo, select all and the clipboard belong to the text being typed. */
function editsText(event: KeyboardEvent): boolean {
  const inText = event.target instanceof Element && event.target.closest("input, textarea, [contenteditable]");
  return !!inText && /^[acvxyz]$/i.test(event.key) && !event.altKey;
}

export function runShortcut(event: KeyboardEvent) {
  if (event.defaultPrevented || editsText(event)) return;
  const offered = offeredCommands().flatMap((group) => group.commands);
  const command = offered.find(({ shortcut }) => shortcut && isShortcut(event, shortcut));
  if (!command || (!command.overDialogs && document.querySelector("[role=dialog]"))) return;
  event.preventDefault();
  command.run();
}

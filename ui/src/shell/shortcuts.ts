const ON_A_MAC = /Mac/.test(navigator.platform);

/** Whether a key press is a shortcut such as `Mod+Shift+Z`, where `Mod` is Ctrl, or ⌘ on a Mac. */
export function isShortcut(event: KeyboardEvent, shortcut: string): boolean {
  const parts = shortcut.split("+");
  const key = parts.at(-1) ?? "";
  // On layouts such as AZERTY, the digit keys type something else without Shift.
  const sameKey = event.key.toLowerCase() === key.toLowerCase() || event.code === `Digit${key}`;
  return (
    sameKey &&
    (ON_A_MAC ? event.metaKey : event.ctrlKey) === parts.includes("Mod") &&
    event.shiftKey === parts.includes("Shift") &&
    event.altKey === parts.includes("Alt")
  );
}

export function shortcutLabel(shortcut: string): string {
  return shortcut
    .replace("Mod", ON_A_MAC ? "⌘" : "Ctrl")
    .replace("ArrowLeft", "←")
    .replace("ArrowRight", "→");
}

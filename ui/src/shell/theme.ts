import { create } from "zustand";

type Theme = "light" | "dark";

const STORAGE_KEY = "theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function preferredTheme(): Theme {
  const chosen = localStorage.getItem(STORAGE_KEY);
  if (chosen === "light" || chosen === "dark") return chosen;
  return systemIsDark.matches ? "dark" : "light";
}

export const useTheme = create<Theme>(preferredTheme);

function applyTheme() {
  const theme = preferredTheme();
  document.documentElement.dataset.theme = theme;
  useTheme.setState(theme, true);
}

export function followPreferredTheme() {
  applyTheme();
  systemIsDark.addEventListener("change", applyTheme);
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme() {
  const dark = useTheme.getState() === "light";
  if (dark === systemIsDark.matches) localStorage.removeItem(STORAGE_KEY);
  else localStorage.setItem(STORAGE_KEY, dark ? "dark" : "light");
  applyTheme();
}

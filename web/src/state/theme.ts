/** The light and dark themes. Importing this file applies the chosen one, and keeps it applied. */

import { BrowserStore } from "./store";

export type Theme = "system" | "light" | "dark";

/** The theme that the user chose. */
export const theme = new BrowserStore<Theme>("theme", "system");

const systemPrefersDark = matchMedia("(prefers-color-scheme: dark)");

/** Choose the opposite of the theme on show. */
export function toggleTheme() {
  const isDark = document.documentElement.dataset.theme === "dark";
  theme.set(isDark ? "light" : "dark");
}

/** Set the root element's `data-theme`, from which the style sheets take their colours. */
function applyTheme() {
  let shown = theme.get();
  if (shown === "system") {
    shown = systemPrefersDark.matches ? "dark" : "light";
  }
  document.documentElement.dataset.theme = shown;
}

theme.subscribe(applyTheme);
systemPrefersDark.addEventListener("change", applyTheme);
applyTheme();

/** The light and dark themes. Importing this file applies the chosen one, and keeps it applied. */

import { BrowserStore, Store } from "./store";

export type Theme = "system" | "light" | "dark";

/** The theme that the user chose. */
export const theme = new BrowserStore<Theme>("theme", "system");
/** The theme on show. It is set once the style sheets have its colours. */
export const shownTheme = new Store<"light" | "dark">("light");

const systemPrefersDark = matchMedia("(prefers-color-scheme: dark)");

/** Choose the opposite of the theme on show. */
export function toggleTheme() {
  theme.set(shownTheme.get() === "dark" ? "light" : "dark");
}

/** Set the root element's `data-theme`, from which the style sheets take their colours. */
function applyTheme() {
  let shown = theme.get();
  if (shown === "system") {
    shown = systemPrefersDark.matches ? "dark" : "light";
  }
  document.documentElement.dataset.theme = shown;
  if (shown !== shownTheme.get()) shownTheme.set(shown);
}

theme.subscribe(applyTheme);
systemPrefersDark.addEventListener("change", applyTheme);
applyTheme();

import { Stored } from "./stored";

export const theme = new Stored<"system" | "light" | "dark">("theme", "system");

const system = matchMedia("(prefers-color-scheme: dark)");

function apply() {
  const chosen = theme.get();
  document.documentElement.dataset.theme = chosen === "system" ? (system.matches ? "dark" : "light") : chosen;
}

export function toggleTheme() {
  theme.set(document.documentElement.dataset.theme === "dark" ? "light" : "dark");
}

theme.subscribe(apply);
system.addEventListener("change", apply);
apply();

/** The settings that have been typed and not yet saved. They outlast leaving the page of settings. */

import type { Schema } from "../api/types";
import { PersistentMap } from "../state/PersistentMap";
import { Store, useStore } from "../state/store";

/** New values, by the names of their settings. */
type Changes = Record<string, string>;

const NO_ROOM = "The browser has no room to keep this setting. Save it before you close the page.";

const plainChanges = new PersistentMap<string>("setting/", NO_ROOM);
/** Keys are never put in the browser's storage, so the browser asks before a reload drops them. */
const secretChanges = new Store<Changes>({});

addEventListener("beforeunload", (event) => {
  if (Object.values(secretChanges.get()).some(Boolean)) event.preventDefault();
});

/** Return the unsaved values, and render again whenever they change. */
export function useUnsavedSettings(): Changes {
  return { ...Object.fromEntries(useStore(plainChanges.entries)), ...useStore(secretChanges) };
}

/** Record a setting's new value, or with null that it stays as it is saved. */
export function changeSetting(setting: Schema<"Preference">, value: string | null) {
  if (value === null) {
    forget(setting.name);
  } else if (setting.secret) {
    secretChanges.set({ ...secretChanges.get(), [setting.name]: value });
  } else {
    plainChanges.set(setting.name, value);
  }
}

/** Drop the changes that have been saved. Whatever was typed while they were on their way stays. */
export function forgetSavedChanges(saved: Changes) {
  for (const [name, value] of Object.entries(saved)) {
    const typed = plainChanges.get(name) ?? secretChanges.get()[name];
    if (typed === value) forget(name);
  }
}

/** Drop every change. */
export function discardChanges() {
  for (const name of plainChanges.entries.get().keys()) {
    plainChanges.delete(name);
  }
  secretChanges.set({});
}

/** Drop the change to one setting. */
function forget(name: string) {
  plainChanges.delete(name);
  const otherSecrets = { ...secretChanges.get() };
  delete otherSecrets[name];
  secretChanges.set(otherSecrets);
}

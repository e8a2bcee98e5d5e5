/** The settings that have been typed and not yet saved. They outlast leaving the page of settings. */

import type { Schema } from "../api/types";
import { PersistentStore, Store, useStore } from "../state/store";

/** New values, by the names of their settings. */
type Changes = Record<string, string>;

const plainChanges = new PersistentStore<Changes>("settings", {});
/** Keys are never put in the browser's storage, so the browser asks before a reload drops them. */
const secretChanges = new Store<Changes>({});

addEventListener("beforeunload", (event) => {
  if (Object.values(secretChanges.get()).some(Boolean)) event.preventDefault();
});

/** Return the unsaved values, and render again whenever they change. */
export function useUnsavedSettings(): Changes {
  return { ...useStore(plainChanges), ...useStore(secretChanges) };
}

/** Record a setting's new value, or with null that it stays as it is saved. */
export function changeSetting(setting: Schema<"Preference">, value: string | null) {
  const store = setting.secret ? secretChanges : plainChanges;
  const changes = { ...store.get() };
  delete changes[setting.name];
  if (value !== null) changes[setting.name] = value;
  store.set(changes);
}

/** Drop the changes that have been saved. Whatever was typed while they were on their way stays. */
export function forgetSavedChanges(saved: Changes) {
  for (const store of [plainChanges, secretChanges]) {
    const typedSince = Object.entries(store.get()).filter(([name, value]) => saved[name] !== value);
    store.set(Object.fromEntries(typedSince));
  }
}

/** Drop every change. */
export function discardChanges() {
  plainChanges.set({});
  secretChanges.set({});
}

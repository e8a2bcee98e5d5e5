/** Which items have tabs. */

import { currentUrl, navigate } from "../navigation/router";
import { itemIdInUrl, itemUrl } from "../navigation/urls";
import { PersistentStore } from "../state/store";

const MAX_TABS = 12;

/** The ids of the items that have tabs, oldest first. */
export const openTabs = new PersistentStore<string[]>("tabs", []);

/** Give an item a tab unless it has one. If there are then too many, the oldest but the current one closes. */
export function addTab(id: string) {
  if (openTabs.get().includes(id)) return;
  const ids = [...openTabs.get(), id];
  const oldest = ids.find((other) => other !== itemIdInUrl(currentUrl.get()));
  openTabs.set(ids.length > MAX_TABS ? ids.filter((other) => other !== oldest) : ids);
}

/** Close an item's tab. If the item is on show, go to the tab that takes its place, or home if there is none. */
export function closeTab(id: string) {
  const position = openTabs.get().indexOf(id);
  const remaining = openTabs.get().filter((other) => other !== id);
  if (id === itemIdInUrl(currentUrl.get())) {
    const nextId = remaining.at(Math.min(position, remaining.length - 1));
    navigate(nextId ? itemUrl(nextId) : "/");
  }
  openTabs.set(remaining);
}

/** Give an item's tab, if it has one, the item's new id. */
export function renameTab(oldId: string, newId: string) {
  if (!openTabs.get().includes(oldId)) return;
  const ids = openTabs.get().map((id) => (id === oldId ? newId : id));
  openTabs.set([...new Set(ids)]);
}

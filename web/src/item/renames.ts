/** Following an item to its new id when its file is renamed or moved. The server still knows it by the old one. */

import { watchForOtherIds } from "../api/cache";
import type { Item } from "../api/types";
import { currentUrl, redirect } from "../navigation/router";
import { itemIdInUrl } from "../navigation/urls";
import { randomId } from "../state/randomId";
import { renameDrafts } from "./drafts";
import { renameTab } from "./openTabs";

const keysById = new Map<string, string>();

/** Return a key for an item's view that a rename leaves the same, so that the view is not made anew. */
export function lastingKey(id: string): string {
  const key = keysById.get(id) ?? randomId();
  keysById.set(id, key);
  return key;
}

/** Move an item's drafts, tab and address to its new id as soon as that is heard of. Returns how to stop. */
export function followRenames(): () => void {
  return watchForOtherIds(follow);
}

/** Move all that an old id stood for to the item's present one. */
function follow(oldId: string, item: Item) {
  renameDrafts(oldId, item.id);
  renameTab(oldId, item.id);
  const url = new URL(currentUrl.get());
  if (itemIdInUrl(url) !== oldId) return;
  const key = keysById.get(oldId);
  if (key) keysById.set(item.id, key);
  keysById.delete(oldId);
  url.searchParams.set("id", item.id);
  redirect(url.href);
}

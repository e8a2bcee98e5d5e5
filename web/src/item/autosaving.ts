/** The requests that save a draft. Those of one browser tab form spells of typing, each of which is one version. */

import { cacheReply, itemInReply } from "../api/cache";
import { callOperation } from "../api/client";
import type { Item } from "../api/types";
import { BROWSER_TAB_ID, type TextField } from "./storedEdits";

/** Return an item as the server now has it, or null if it is absent or only a stub. It may have been renamed. */
export async function fetchWrittenItem(id: string): Promise<Item | null> {
  const item = itemInReply(await callOperation("get", { id }));
  if (!item || item.state === "stub") return null;
  if (item.id !== id) await cacheReply("get", { id }, item);
  return item;
}

/** Save one of an item's texts, and show the item with it. The request fails if it has changed since it was read. */
export async function updateItem(item: Item, field: TextField, text: string): Promise<Item> {
  const { id } = item;
  const written = withLineBreaksOf(item[field], text);
  let saved = item;
  if (written !== item[field]) {
    const reply = await callOperation("put", { id, [field]: written, if_version: item.version, spell: BROWSER_TAB_ID });
    saved = { ...item, [field]: written, version: reply.version };
  }
  await cacheReply("get", { id }, saved);
  return saved;
}

/** Make a note with one text, and show it. The request fails if the note has been made meanwhile. */
export async function createNote(id: string, title: string, field: TextField, text: string) {
  await callOperation("put", { id, title, [field]: text, if_version: 0, spell: BROWSER_TAB_ID });
  const note = await callOperation("get", { id });
  await cacheReply("get", { id }, note);
}

/** Give a text Windows line breaks if another's first is one, so that an edit does not change every line. */
function withLineBreaksOf(model: string, text: string): string {
  const firstBreak = model.indexOf("\n");
  return model[firstBreak - 1] === "\r" ? text.replaceAll("\n", "\r\n") : text;
}

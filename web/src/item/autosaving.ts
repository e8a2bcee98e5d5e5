/** The requests that save a draft. Those of one browser tab form spells of typing, each of which is one version. */

import { cacheReply, itemInReply } from "../api/cache";
import { callOperation, hasStatus, STATUS } from "../api/client";
import type { Arguments, Item, Operation } from "../api/types";
import { BROWSER_TAB_ID } from "./browserTabs";
import type { TextField } from "./storedEdits";

const TIME_LIMIT_MS = 60_000;
const REFUSALS = [STATUS.badRequest, STATUS.forbidden, STATUS.tooLarge];

/** The last of each item's saves, by its id. */
const lastSaves = new Map<string, Promise<unknown>>();

/** Start a save, which must not throw, after the item's earlier ones. Each gives the item a new version number. */
export function queueSave<Result>(id: string, save: () => Promise<Result>): Promise<Result> {
  const saving = Promise.resolve(lastSaves.get(id)).then(save);
  lastSaves.set(id, saving);
  return saving;
}

/** Return whether a save failed for a reason that sending it again would not change. */
export function isRefusal(error: unknown): boolean {
  return REFUSALS.some((status) => hasStatus(error, status));
}

/** Return an item as the server now has it, or null if it is absent or only a stub. It may have been renamed. */
export async function fetchWrittenItem(id: string): Promise<Item | null> {
  const item = itemInReply(await callInTime("get", { id }));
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
    const reply = await callInTime("put", { id, [field]: written, if_version: item.version, spell: BROWSER_TAB_ID });
    saved = { ...item, [field]: written, version: reply.version };
  }
  await cacheReply("get", { id }, saved);
  return saved;
}

/** Make a note with one text, and show it. The request fails if the note has been made meanwhile. */
export async function createNote(id: string, title: string, field: TextField, text: string): Promise<Item | undefined> {
  await callInTime("put", { id, title, [field]: text, if_version: 0, spell: BROWSER_TAB_ID });
  const note = await callInTime("get", { id });
  await cacheReply("get", { id }, note);
  return itemInReply(note);
}

/** Run an operation, and give up if no reply comes, so that the item's later saves do not wait for ever. */
function callInTime<Name extends Operation>(name: Name, args: Arguments<Name>) {
  return callOperation(name, args, AbortSignal.timeout(TIME_LIMIT_MS));
}

/** Give a text Windows line breaks if another's first is one, so that an edit does not change every line. */
function withLineBreaksOf(model: string, text: string): string {
  const firstBreak = model.indexOf("\n");
  return model[firstBreak - 1] === "\r" ? text.replaceAll("\n", "\r\n") : text;
}

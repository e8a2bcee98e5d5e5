/** Asking the server which item a link means. Links that are asked about together share a request. */

import { callOperation } from "../api/client";
import { type LinkTarget, readTarget } from "./linkTarget";

/** The item that a link means, with the place or the symbol in it. */
export type Linked = Omit<LinkTarget, "name"> & { id: string };

/** Some names, and the id that each turns out to mean. */
type Batch = { names: string[]; ids: Promise<(string | null)[]> };

/** The limits of `resolve_link`. */
const MOST_NAMES = 500;
const LONGEST_NAME = 2000;

/** The requests that have not been sent yet, by the item that their links are in. */
const openBatches = new Map<string | undefined, Batch>();

/** Return what a link in an item's text means, or null if no item has its name. */
export async function findLinked(target: string, fromId?: string): Promise<Linked | null> {
  const { name, place, symbol } = readTarget(target);
  if (!name) return fromId ? { id: fromId, place } : null;
  const [id, idOfWhole] = await Promise.all([
    idOfName(name, fromId),
    name === target ? null : idOfName(target, fromId),
  ]);
  // A name may have a `#` or a colon of its own.
  if (idOfWhole && idOfWhole !== id) return { id: idOfWhole };
  return id ? { id, place, symbol } : null;
}

/** Return the id of the item that has a name, or null. */
function idOfName(name: string, fromId?: string): Promise<string | null> {
  if (name.length > LONGEST_NAME) return Promise.resolve(null);
  let batch = openBatches.get(fromId);
  if (!batch || batch.names.length >= MOST_NAMES) {
    batch = openBatch(fromId);
    openBatches.set(fromId, batch);
  }
  const position = batch.names.push(name) - 1;
  return batch.ids.then((ids) => ids[position] ?? null);
}

/** Start a request that takes more names until the work in hand is done. */
function openBatch(fromId?: string): Batch {
  const names: string[] = [];

  async function send() {
    await new Promise((resolve) => setTimeout(resolve));
    openBatches.delete(fromId);
    const [target = "", ...more] = names;
    const reply = await callOperation("resolve_link", { target, more, from_id: fromId });
    return [reply.id, ...(reply.more_ids ?? [])];
  }

  return { names, ids: send() };
}

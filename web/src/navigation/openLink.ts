/** Following a link that is written in a text. */

import { callOperation } from "../api/client";
import { errorMessage, notify, notifyError } from "../state/notices";
import { openNewNote } from "./newNote";
import { navigate } from "./router";
import { isWebUrl, itemUrl, type Place } from "./urls";

/** The passage that was cited in each item, by the item's id. */
export type CitedPassages = Map<string, Place>;

/** Matches a name that a new note could have: not an id, a path or a file's name. */
const NOTE_NAME = /^(?![%.#]|.*\.[a-z]\w*$)[^/]+$/i;
const PAGE_FRAGMENT = /#page=(\d{1,9})(?:&|$)/;

/**
 * Open what a link names, at the passage that was cited if that is known.
 *
 * `fromId` is the item whose text holds the link. In an item's text, a name that no item has starts a note.
 */
export async function openLink(target: string, fromId?: string, passages?: CitedPassages) {
  try {
    const id = await findLinkedItem(target, fromId);
    if (id) {
      navigate(itemUrl(id, placeOfLink(target, passages?.get(id))));
    } else if (isWebUrl(target)) {
      window.open(target, "_blank", "noopener");
    } else if (fromId && NOTE_NAME.test(target)) {
      openNewNote(withoutFragment(target));
    } else {
      notify(`There is no item “${target}” yet.`);
    }
  } catch (error) {
    notifyError(errorMessage(error));
  }
}

/** Return the passage that was cited, unless the link ends in `#page=3` and the passage is on another page. */
function placeOfLink(target: string, cited?: Place): Place | undefined {
  const page = Number(PAGE_FRAGMENT.exec(target)?.[1]);
  if (!page || page === cited?.page) return cited;
  return { page };
}

/** Return the id of the item that a link names, trying the name as written and then without its `#fragment`. */
async function findLinkedItem(target: string, fromId?: string): Promise<string | null> {
  const names = new Set([target, withoutFragment(target)]);
  for (const name of names) {
    if (!name) continue;
    const resolved = await callOperation("resolve_link", { target: name, from_id: fromId });
    if (resolved.id) return resolved.id;
  }
  return null;
}

/** Return a link's target without the `#` and what follows it. */
function withoutFragment(target: string): string {
  return target.replace(/#.*/, "");
}

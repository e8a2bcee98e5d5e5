/** Following a link that is written in a text. */

import { callOperation } from "../api/client";
import { errorMessage, notify, notifyError } from "../state/notices";
import { findLinked } from "./findLinked";
import { wantedName } from "./linkTarget";
import { watchForMovingOn } from "./movingOn";
import { openNewNote } from "./newNote";
import { navigate } from "./router";
import { isWebUrl, itemUrl, type Place } from "./urls";

/** Matches a name that a new note could have: not an id, a path or a file's name. */
const NOTE_NAME = /^(?![%.#]|.*\.[a-z]\w*$)[^/]+$/i;

/**
 * Open what a link names, at the place that it names.
 *
 * `fromId` is the item whose text holds the link. In an item's text, a name that no item has starts a note.
 * If the user has moved on before the server answers, nothing is opened.
 */
export async function openLink(target: string, fromId?: string) {
  const name = wantedName(target);
  const hasMovedOn = watchForMovingOn();
  try {
    const linked = await findLinked(target, fromId);
    const place = linked?.symbol ? await placeOfSymbol(linked.id, linked.symbol) : linked?.place;
    if (hasMovedOn()) return;
    if (linked) {
      navigate(itemUrl(linked.id, place));
    } else if (isWebUrl(target)) {
      window.open(target, "_blank", "noopener");
    } else if (fromId && NOTE_NAME.test(name)) {
      openNewNote(name);
    } else if (name) {
      notify(`There is no item “${name}” yet.`);
    }
  } catch (error) {
    notifyError(errorMessage(error));
  }
}

/** Return the lines of a symbol in a file. If the file has no such symbol, say so. */
async function placeOfSymbol(id: string, symbol: string): Promise<Place | undefined> {
  try {
    const reply = await callOperation("get", { id: `${id}::${symbol}` });
    const extent = reply && "extent" in reply ? reply.extent : null;
    return { start_line: extent?.start_line, end_line: extent?.end_line };
  } catch (error) {
    notify(errorMessage(error));
    return undefined;
  }
}

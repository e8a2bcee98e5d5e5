/** Making sure that the server has a note as it is on the screen. */

import { saveAllDrafts } from "../item/drafts";

/** Save what has been typed. Throw if the note's text could not be saved, as the server would read an older one. */
export async function saveTyping(id: string) {
  const unsaved = await saveAllDrafts(id);
  if (unsaved.some((draft) => draft.field === "content")) {
    throw new Error("What you last typed is not saved. Settle that above the note's text, and try again.");
  }
}

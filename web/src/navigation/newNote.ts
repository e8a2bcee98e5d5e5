/** Starting a new note. */

import { flushSync } from "react-dom";
import { may } from "../account/permissions";
import { notify } from "../state/notices";
import { randomId } from "../state/randomId";
import { focusItemText } from "./cursor";
import { navigate } from "./router";
import { itemUrl } from "./urls";

/** Open a blank note. It takes keys at once, and reaches the server only when something has been typed in it. */
export function openNewNote(title = "") {
  if (!may("write notes")) {
    notify("Your account may read notes, but not write them.");
    return;
  }
  const id = `note-${randomId()}`;
  const url = `${itemUrl(id)}&new=${encodeURIComponent(title)}`;
  flushSync(() => navigate(url));
  if (title) {
    focusItemText();
  } else {
    document.getElementById("title")?.focus();
  }
}

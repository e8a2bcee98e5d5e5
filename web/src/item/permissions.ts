/** What the signed-in user may type in. The server has the last word: this only saves them from typing in vain. */

import { signedInUser } from "../account/session";
import type { Item } from "../api/types";
import { tagValues } from "../format/tags";
import { followsSource } from "./status";

/** Return whether the user has the grant that it takes to save an item's texts, or the notes on its source. */
export function mayTypeIn(item: Item): boolean {
  return signedInUser().grants.includes(grantToTypeIn(item));
}

/** Return the grant that the server asks for. */
function grantToTypeIn(item: Item): string {
  const [kind] = tagValues(item.tags, "kind");
  if (kind === "docs" || kind === "standards") return "write docs";
  const isCode = kind === "code" || kind === "commits";
  return isCode && !followsSource(item) ? "index code" : "write notes";
}

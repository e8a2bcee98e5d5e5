/** Whether the user may type in an item. */

import { may, mayAnnotate } from "../account/permissions";
import type { Item } from "../api/types";
import { tagValues } from "../format/tags";
import { followsSource } from "./status";

/** Return whether the user may save an item's texts, or their notes on it if it follows a source. */
export function mayTypeIn(item: Item): boolean {
  const [kind = ""] = tagValues(item.tags, "kind");
  const isCode = kind === "code" || kind === "commits";
  if (isCode && !followsSource(item) && !may("index code")) return false;
  return mayAnnotate(item.id, kind);
}

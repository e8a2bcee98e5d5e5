/** What the user may do. The server decides; these only keep the page from offering what it would refuse. */

import { signedInUser } from "./session";

/** A permission, in the words of the server's `Grant`. */
export type Grant =
  | "write notes"
  | "write docs"
  | "index code"
  | "index docs"
  | "fetch URLs"
  | "delete items"
  | "change dot-prefixed items";

/** Return whether the user has a grant. Every role but the reader's may write notes. */
export function may(grant: Grant): boolean {
  return signedInUser().grants.includes(grant);
}

/** Return whether the user may tag, pin, confirm or annotate an item of some kind. */
export function mayAnnotate(id: string, kind: string): boolean {
  if (id.startsWith(".") && !may("change dot-prefixed items")) return false;
  const isDoc = kind === "docs" || kind === "standards";
  return may(isDoc ? "write docs" : "write notes");
}

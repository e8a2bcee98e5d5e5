/** The token that signs the user in. */

import { PersistentStore } from "../state/store";

/** The token that goes with every request. It is empty while the user is signed out. */
export const token = new PersistentStore("token", "");

/** Return the token in a link that ends in `#token=...`, or null if it has none. */
export function tokenInLink(link: string): string | null {
  const fragment = link.split("#")[1];
  return new URLSearchParams(fragment).get("token");
}

/** Sign in with the token in the page's address, if it has one, and remove the token from the address. */
export function takeTokenFromAddress() {
  const given = tokenInLink(location.href);
  if (!given) return;
  token.set(given);
  history.replaceState(null, "", location.pathname + location.search);
}

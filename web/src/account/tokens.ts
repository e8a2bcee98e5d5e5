/** Reading a token that was pasted or linked to, and asking the server whose it is. */

import { hasStatus, request, STATUS } from "../api/client";
import type { Schema } from "../api/types";

export type User = Schema<"SignedInUser">;

/** The server does not know a token, or it cannot be one. */
export class RefusedToken extends Error {}

/** Matches the spaces, quotes and marks without width that come along when a token is copied from a message. */
const WRAPPING = /[\s\p{Cf}\p{Pi}\p{Pf}"'`„‚<>]/u;
/** Matches a character that an HTTP header cannot carry. */
const UNSENDABLE = /[^\x20-\x7e\xa1-\xff]/u;

/** Return the token in a link that ends in `#token=...`, or null if it has none. */
export function tokenInLink(link: string): string | null {
  const fragment = link.split("#")[1];
  return new URLSearchParams(fragment).get("token");
}

/** Return the token in a pasted text, which may be a link, and may have quotes around it. */
export function pastedToken(text: string): string {
  const pasted = unwrapped(text);
  return unwrapped(tokenInLink(pasted) ?? pasted);
}

/** Ask the server whose token this is. The error says what is wrong with it, in words for whoever pasted it. */
export async function userOfToken(token: string): Promise<User> {
  const unsendable = UNSENDABLE.exec(token)?.[0];
  if (unsendable)
    throw new RefusedToken(`A token cannot hold the character (${unsendable}). Copy it again, as plain text.`);
  try {
    const response = await request("me", {}, token);
    return await response.json();
  } catch (error) {
    if (!hasStatus(error, STATUS.unauthorized)) throw error;
    throw new RefusedToken("The server does not know this token. Check that it is whole, or ask for a new one.");
  }
}

/** Return a text without the wrapping at its ends. */
function unwrapped(text: string): string {
  const characters = [...text];
  const start = characters.findIndex((character) => !WRAPPING.test(character));
  const end = characters.findLastIndex((character) => !WRAPPING.test(character));
  return characters.slice(start, end + 1).join("");
}

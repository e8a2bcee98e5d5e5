/** What needs a person: stale knowledge, and what was captured from coding sessions. */

import { useOperation } from "../api/cache";

export const INBOX_PATH = "/inbox";
/** The address of the inbox with only what is stale. */
export const STALE_PATH = "/stale";

/** The most of each kind that is fetched. As those are dealt with, the rest come in. */
export const INBOX_LIMIT = 100;

/** Return the queries of the inbox, and how many entries they have. The rail and the page share them. */
export function useInbox() {
  const stale = useOperation("stale", { limit: INBOX_LIMIT });
  const captured = useOperation("list_captured", { limit: INBOX_LIMIT });
  const count = (stale.data?.count ?? 0) + (captured.data?.count ?? 0);
  return { stale, captured, count };
}

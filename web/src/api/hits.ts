/** Searching by title, and merging the hits of several searches. */

import type { Hit } from "./types";

/** The most characters that `find_titles` accepts. */
export const MAX_TITLE_QUERY_LENGTH = 200;

/** Return one hit for each item. An item that occurs twice keeps its first position and its last hit. */
export function uniqueHits(hits: Hit[]): Hit[] {
  const byId = new Map<string, Hit>();
  for (const hit of hits) {
    byId.set(hit.id, hit);
  }
  return [...byId.values()];
}

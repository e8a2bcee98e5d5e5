/** Building and reading the URLs of items and passages. */

import type { Schema } from "../api/types";

/** Some lines of a text, counted from 1, with both ends included. */
export type LineRange = { first: number; last: number };

type Passage = Pick<Schema<"Location">, "start_line" | "end_line" | "field">;

/** Return the URL that opens an item, at a passage if one is given and lies in its content. */
export function itemUrl(id: string, passage?: Passage | null): string {
  const url = `/item?id=${encodeURIComponent(id)}`;
  if (passage?.field !== "content") return url;
  return `${url}&lines=${passage.start_line}-${passage.end_line}`;
}

/** Return the id of the item that a URL opens, or null if it opens a page. */
export function itemIdInUrl(url: URL): string | null {
  if (url.pathname !== "/item") return null;
  return url.searchParams.get("id");
}

/** Return the lines that an item's URL cites, or null if it cites none. */
export function linesInUrl(url: URL): LineRange | null {
  const lines = url.searchParams.get("lines") ?? "";
  const match = /^(\d{1,9})-(\d{1,9})$/.exec(lines);
  if (!match) return null;
  return { first: Number(match[1]), last: Number(match[2]) };
}

/** Return whether an address is an http or https URL. */
export function isWebUrl(address: string): boolean {
  return /^https?:\/\//i.test(address);
}

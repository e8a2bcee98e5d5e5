/** Fetching the results for the search box and the filters. */

import { callOperation } from "../api/client";
import { MAX_TITLE_QUERY_LENGTH, uniqueHits } from "../api/hits";
import type { Arguments, Hit } from "../api/types";
import { openItem } from "../navigation/cursor";
import { watchForMovingOn } from "../navigation/movingOn";
import { itemUrl } from "../navigation/urls";
import { errorMessage, notifyError } from "../state/notices";
import type { Filter } from "./address";
import { hasAllWords } from "./highlight";

const SEARCH_PAGE_SIZE = 30;
const LISTING_PAGE_SIZE = 200;
const MAX_TITLE_HITS = 3;

/** The filters as `find`, `find_titles` and `list_items` take them. */
export type FilterArguments = Pick<Arguments<"list_items">, "tags" | "since" | "prefix" | "file_types">;
/** What the list shows. With an empty query, it is all the items that pass the filters. */
export type Search = { query: string; filters: FilterArguments };
/** One page of results. In the first page of a search, the items whose titles match come first. */
export type ResultPage = { hits: Hit[]; isLast: boolean };

/** Return the arguments for some filters. */
export function toFilterArguments(filters: Filter[]): FilterArguments {
  const args: FilterArguments = {};
  const tags = new Map<string, string[]>();
  for (const filter of filters) {
    if (filter.by === "tag") tags.set(filter.key, [...(tags.get(filter.key) ?? []), filter.value]);
    if (filter.by === "folder") args.prefix = `${filter.value}/`;
    if (filter.by === "type") args.file_types = [filter.value];
    if (filter.by === "since") args.since = filter.value;
  }
  if (tags.size > 0) args.tags = Object.fromEntries(tags);
  return args;
}

/** Return the URL that opens a hit with the query's words marked: at its passage, unless its title is what matches. */
export function hitUrl(hit: Hit, query: string): string {
  if (hasAllWords(hit.title, query) && !hasAllWords(hit.excerpt, query)) return itemUrl(hit.id, { query });
  return itemUrl(hit.id, { ...hit.location, query });
}

/**
 * Open the first result.
 *
 * It searches afresh, as the list may still show the results for what was typed a moment ago. If the user does not wait
 * for that, nothing opens.
 */
export async function openFirstResult(search: Search) {
  const hasMovedOn = watchForMovingOn();
  try {
    const { hits } = await fetchPage(search, 0);
    if (hits[0] && !hasMovedOn()) openItem(hitUrl(hits[0], search.query));
  } catch (error) {
    notifyError(errorMessage(error));
  }
}

/** Fetch one page of results. Pages are counted from 0. */
export async function fetchPage({ query, filters }: Search, page: number): Promise<ResultPage> {
  const limit = query ? SEARCH_PAGE_SIZE : LISTING_PAGE_SIZE;
  const offset = page * limit;
  if (!query) {
    const listing = await callOperation("list_items", { ...filters, offset, limit });
    return { hits: listing.results, isLast: listing.count < limit };
  }
  const titleSearch = page === 0 ? findByTitle(query, filters) : [];
  const search = callOperation("find", { ...filters, query, offset, limit });
  const [found, titleHits] = await Promise.all([search, titleSearch]);
  const hits = query.includes(" ") ? found.results : thoseWithWordFirst(found.results, query);
  return { hits: uniqueHits([...titleHits, ...hits]), isLast: found.count < limit };
}

/** Put the hits that show a word before the others. To the server, a half-typed word is no keyword, so it only guesses. */
function thoseWithWordFirst(hits: Hit[], word: string): Hit[] {
  const withWord = hits.filter((hit) => hasAllWords(`${hit.title} ${hit.excerpt}`, word));
  const others = hits.filter((hit) => !withWord.includes(hit));
  return [...withWord, ...others];
}

/** Return a few items whose titles match. A word that is half typed matches no keyword, but may well start a title. */
async function findByTitle(query: string, filters: FilterArguments): Promise<Hit[]> {
  const text = query.slice(0, MAX_TITLE_QUERY_LENGTH);
  const found = await callOperation("find_titles", { ...filters, text, limit: MAX_TITLE_HITS });
  return found.results;
}

/** Fetching the results for the search box and the filters. */

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { callOperation } from "../api/client";
import { MAX_TITLE_QUERY_LENGTH, uniqueHits } from "../api/hits";
import type { Arguments, Hit } from "../api/types";
import { navigate } from "../navigation/router";
import { itemUrl } from "../navigation/urls";

const SEARCH_PAGE_SIZE = 30;
const LISTING_PAGE_SIZE = 200;
const MAX_TITLE_HITS = 3;

/** What the filter controls are set to. An empty string means that the filter is off. */
export type Filters = { dimension: string; kind: string; project: string; since: string };
/** The filters as `find` and `list_items` take them. */
export type FilterArguments = Pick<Arguments<"list_items">, "tags" | "since">;
/** One page of results, with the items whose titles match. */
type ResultPage = { results: Hit[]; count: number; titleHits: Hit[] };

export const NO_FILTERS: Filters = { dimension: "", kind: "", project: "", since: "" };

/** Return the arguments for the filters that are on. */
export function toFilterArguments(filters: Filters): FilterArguments {
  const tags: Record<string, string> = {};
  if (filters.dimension) tags.dimension = filters.dimension;
  if (filters.kind) tags.kind = filters.kind;
  if (filters.project) tags.project = filters.project;
  const hasTags = Object.keys(tags).length > 0;
  return { tags: hasTags ? tags : undefined, since: filters.since || undefined };
}

/** Return whether any filter is on. */
export function isFiltered(filters: FilterArguments): boolean {
  return Boolean(filters.tags || filters.since);
}

/**
 * Return the hits that have been fetched so far, with title matches first, and the query that fetches further pages.
 */
export function useResults(query: string, filters: FilterArguments) {
  const pageSize = query ? SEARCH_PAGE_SIZE : LISTING_PAGE_SIZE;

  function nextOffset(lastPage: ResultPage, allPages: ResultPage[]) {
    if (lastPage.count !== pageSize) return undefined;
    return allPages.length * pageSize;
  }

  const pagedQuery = useInfiniteQuery({
    queryKey: ["results", query, filters],
    queryFn: ({ pageParam }) => fetchPage(query, filters, pageParam, pageSize),
    initialPageParam: 0,
    getNextPageParam: nextOffset,
    placeholderData: keepPreviousData,
  });
  const pages = pagedQuery.data?.pages ?? [];
  const titleHits = pages[0]?.titleHits ?? [];
  const results = pages.flatMap((page) => page.results);
  return { hits: uniqueHits([...titleHits, ...results]), pagedQuery };
}

/**
 * Open the first result.
 *
 * It searches afresh, as the list may still show the results for what was typed a moment ago.
 */
export async function openFirstResult(query: string, filters: FilterArguments) {
  const page = await fetchPage(query, filters, 0, SEARCH_PAGE_SIZE).catch(() => null);
  if (!page) return;
  const first = page.titleHits[0] ?? page.results[0];
  if (!first) return;
  const passage = page.results.find((hit) => hit.id === first.id)?.location;
  navigate(itemUrl(first.id, { ...passage, query }));
}

/** Fetch one page of a search, or of the listing of all items if the query is empty. */
async function fetchPage(query: string, filters: FilterArguments, offset: number, limit: number): Promise<ResultPage> {
  if (!query) {
    const listing = await callOperation("list_items", { ...filters, offset, limit });
    return { ...listing, titleHits: [] };
  }
  const wantsTitles = offset === 0 && !isFiltered(filters);
  const titleSearch = wantsTitles ? findByTitle(query) : [];
  const search = callOperation("find", { ...filters, query, offset, limit });
  const [found, titleHits] = await Promise.all([search, titleSearch]);
  return { ...found, titleHits };
}

/** Return a few items whose titles match. A word that is half typed matches no keyword, but may well start a title. */
async function findByTitle(query: string): Promise<Hit[]> {
  const text = query.slice(0, MAX_TITLE_QUERY_LENGTH);
  const found = await callOperation("find_titles", { text, limit: MAX_TITLE_HITS });
  return found.results;
}

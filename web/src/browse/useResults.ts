/** The results of a search, which are fetched a page at a time as the list is scrolled. */

import { type UseQueryResult, useQueries } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import type { Hit } from "../api/types";
import { fetchPage, type ResultPage, type Search } from "./search";

/** A hit, and the page that it came in. */
export type Row = { hit: Hit; page: number };
/** Some pages, counted from 0, with both ends included. */
type PageRange = { first: number; last: number };
/** How many pages of a search have been asked for, and which of them are near the view. */
type Paging = { searchKey: string; pageCount: number; near: PageRange };

/** Rows this close to the view are kept current, and the next page is fetched once the last row is this close. */
const NEAR_ROWS = 12;

/**
 * Return the rows that have been fetched for a search, and a function to call with those that are drawn.
 *
 * Each page is a query of its own, and only those near the view are active. So after a write just those are read
 * again, and each of the others when the view comes back to it.
 */
export function useResults(search: Search) {
  const searchKey = JSON.stringify(search);
  const [lastPaging, setPaging] = useState(firstPaging(searchKey));
  const paging = lastPaging.searchKey === searchKey ? lastPaging : firstPaging(searchKey);
  if (paging !== lastPaging) setPaging(paging);

  const queries = Array.from({ length: paging.pageCount }, (_, page) => ({
    queryKey: ["results", search, page],
    queryFn: () => fetchPage(search, page),
    enabled: page >= paging.near.first && page <= paging.near.last,
  }));
  const { pages, error, refetch } = useQueries({ queries, combine: combinePages });
  const rows = useMemo(() => rowsOf(pages), [pages]);
  const hasNextPage = pages.length === paging.pageCount && pages.at(-1)?.isLast === false;

  function followView(firstIndex: number, lastIndex: number) {
    if (pages.length === 0) return;
    const isNearEnd = lastIndex + NEAR_ROWS >= rows.length;
    const pageCount = isNearEnd && hasNextPage ? paging.pageCount + 1 : paging.pageCount;
    const first = rows[firstIndex - NEAR_ROWS]?.page ?? 0;
    const last = rows[lastIndex + NEAR_ROWS]?.page ?? pageCount - 1;
    if (pageCount === paging.pageCount && first === paging.near.first && last === paging.near.last) return;
    setPaging({ searchKey, pageCount, near: { first, last } });
  }

  return { searchKey, rows: pages.length > 0 ? rows : undefined, error, refetch, followView };
}

/** Return the paging with which a search starts. */
function firstPaging(searchKey: string): Paging {
  return { searchKey, pageCount: 1, near: { first: 0, last: 0 } };
}

/** Return the pages that have arrived, up to the last that there is, and the error of a page that has not. */
function combinePages(queries: UseQueryResult<ResultPage>[]) {
  const pages: ResultPage[] = [];
  for (const { data, error, refetch } of queries) {
    if (!data) return { pages, error, refetch };
    pages.push(data);
    if (data.isLast) break;
  }
  return { pages, error: null, refetch: null };
}

/** Return a row for each item. Pages that were read at different times may overlap, and then the earlier counts. */
function rowsOf(pages: ResultPage[]): Row[] {
  const rows = new Map<string, Row>();
  for (const [page, { hits }] of pages.entries()) {
    for (const hit of hits) {
      if (!rows.has(hit.id)) rows.set(hit.id, { hit, page });
    }
  }
  return [...rows.values()];
}

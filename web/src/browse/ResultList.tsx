/** The scrolling list of results. */

import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef } from "react";
import type { Hit } from "../api/types";
import { EmptyState } from "../components/EmptyState";
import { WhenLoaded } from "../components/WhenLoaded";
import { currentUrl } from "../navigation/router";
import { itemIdInUrl } from "../navigation/urls";
import { useStore } from "../state/store";
import { ResultRow } from "./ResultRow";
import { type FilterArguments, isFiltered, useResults } from "./search";

const ROW_HEIGHT = 72;
const ROWS_DRAWN_OUT_OF_VIEW = 8;
/** The next page is fetched when a row this close to the end is drawn. */
const PREFETCH_ROWS = 12;

type ResultListProps = { query: string; filters: FilterArguments };

/**
 * The items that match a query and filters.
 *
 * Only the rows in view are drawn, and pages are fetched as they come near.
 */
export function ResultList({ query, filters }: ResultListProps) {
  const { hits, pagedQuery } = useResults(query, filters);
  const openItemId = itemIdInUrl(useStore(currentUrl));
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: hits.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: ROWS_DRAWN_OUT_OF_VIEW,
  });
  const drawnRows = virtualizer.getVirtualItems();

  const lastDrawnIndex = drawnRows.at(-1)?.index ?? 0;
  const isNearEnd = lastDrawnIndex > hits.length - PREFETCH_ROWS;
  const { hasNextPage, isFetching, isError, fetchNextPage } = pagedQuery;
  useEffect(() => {
    if (isNearEnd && hasNextPage && !isFetching && !isError) fetchNextPage();
  }, [isNearEnd, hasNextPage, isFetching, isError, fetchNextPage]);

  function renderRows() {
    if (hits.length === 0) return <NoResults isNarrowed={query !== "" || isFiltered(filters)} />;
    return (
      <ul className="results" aria-label="Results" style={{ height: virtualizer.getTotalSize() }}>
        {drawnRows.map((row) => {
          const hit = hits[row.index] as Hit;
          return (
            <li key={hit.id} style={{ height: ROW_HEIGHT, transform: `translateY(${row.start}px)` }}>
              <ResultRow hit={hit} query={query} isOpen={hit.id === openItemId} />
            </li>
          );
        })}
      </ul>
    );
  }

  return (
    <div ref={scroller} className="scroll">
      <WhenLoaded query={pagedQuery}>{renderRows}</WhenLoaded>
    </div>
  );
}

type NoResultsProps = { isNarrowed: boolean };

/** Says that the query or the filters match nothing, or without those, that the knowledge base is empty. */
function NoResults({ isNarrowed }: NoResultsProps) {
  if (isNarrowed) return <EmptyState title="Nothing matches">Try other words, or fewer filters.</EmptyState>;
  return <EmptyState title="Nothing here yet">Write a note below, paste a link, or drop some files.</EmptyState>;
}

/** The scrolling list of results. */

import { defaultRangeExtractor, type Range, useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { may } from "../account/permissions";
import { Button } from "../components/Button";
import { EmptyState } from "../components/EmptyState";
import { useSize } from "../components/useSize";
import { LoadFailure, WhenLoaded } from "../components/WhenLoaded";
import { currentUrl } from "../navigation/router";
import { itemIdInUrl } from "../navigation/urls";
import { useStore } from "../state/store";
import { setFilters } from "./address";
import { useListKeys } from "./listKeys";
import { ResultRow, ROW_HEIGHT } from "./ResultRow";
import type { Search } from "./search";
import { type Row, useResults } from "./useResults";
import { useSteadyScroll } from "./useSteadyScroll";

const ROWS_DRAWN_OUT_OF_VIEW = 8;
const NO_ROWS: Row[] = [];

/** The results that are on show, and the search that they answer. */
type Shown = { search: Search; searchKey: string; rows: Row[] };
type ResultListProps = {
  search: Search;
  /** What stands above the results, and scrolls away with them. */
  children: ReactNode;
};

/**
 * The items that match a search.
 *
 * Only the rows in view are drawn, and pages are fetched as they come near.
 */
export function ResultList({ search, children }: ResultListProps) {
  const results = useResults(search);
  const shown = useShown(search, results);
  const rows = shown?.rows ?? NO_ROWS;
  const query = shown?.search.query ?? "";
  const openItemId = itemIdInUrl(useStore(currentUrl));
  const scroller = useRef<HTMLDivElement>(null);
  const header = useRef<HTMLDivElement>(null);
  const headerHeight = useSize(header)?.height ?? 0;
  const { cursorIndex, handleKeyDown, setCursorId } = useListKeys(scroller, rows, query, shown?.searchKey);
  useSteadyScroll(scroller, rows, headerHeight, shown?.searchKey);

  // The row that Tab leads to is always drawn, so that it keeps the focus when it is scrolled out of view.
  const rangeExtractor = useCallback(
    (range: Range) => withIndex(defaultRangeExtractor(range), cursorIndex),
    [cursorIndex],
  );
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: ROWS_DRAWN_OUT_OF_VIEW,
    scrollMargin: headerHeight,
    rangeExtractor,
  });
  const drawnRows = virtualizer.getVirtualItems();
  useEffect(() => {
    // The virtualizer learns only in the next frame that the list has been scrolled for it.
    const { scrollTop = 0, clientHeight = 0 } = scroller.current ?? {};
    const firstIndex = Math.floor((scrollTop - headerHeight) / ROW_HEIGHT);
    results.followView(firstIndex, firstIndex + Math.ceil(clientHeight / ROW_HEIGHT));
  });

  function renderRows({ search }: Shown) {
    if (rows.length === 0) return <NoResults search={search} />;
    return (
      <ul
        className="results"
        aria-label="Results"
        style={{ height: virtualizer.getTotalSize() }}
        onKeyDown={handleKeyDown}
      >
        {drawnRows.map(({ index }) => {
          const { hit } = rows[index] as Row;
          const isOpen = hit.id === openItemId;
          const hasCursor = index === cursorIndex;
          return (
            <ResultRow
              key={hit.id}
              hit={hit}
              index={index}
              query={query}
              isOpen={isOpen}
              hasCursor={hasCursor}
              onFocus={setCursorId}
            />
          );
        })}
      </ul>
    );
  }

  const { error } = results;
  const refetch = () => results.refetch?.();
  return (
    <div ref={scroller} className="scroll result-list">
      <div ref={header}>{children}</div>
      <WhenLoaded query={{ data: shown, error, refetch }}>{renderRows}</WhenLoaded>
      {shown && error && <LoadFailure error={error} onRetry={refetch} />}
    </div>
  );
}

/** Return the results to show. Those of the last search stay until the next has arrived or failed. */
function useShown(search: Search, { searchKey, rows, error }: ReturnType<typeof useResults>): Shown | undefined {
  const [previous, setPrevious] = useState<Shown>();
  if (!rows) return error ? undefined : previous;
  if (rows === previous?.rows && searchKey === previous.searchKey) return previous;
  const current = { search, searchKey, rows };
  setPrevious(current);
  return current;
}

/** Return some indexes in order, with one more among them. */
function withIndex(indexes: number[], added: number): number[] {
  return [...new Set([...indexes, added])].sort((one, other) => one - other);
}

type NoResultsProps = { search: Search };

/** Says that the query or the filters match nothing, or without those, that the knowledge base is empty. */
function NoResults({ search }: NoResultsProps) {
  if (Object.keys(search.filters).length > 0) {
    return (
      <EmptyState title="Nothing matches">
        <p>There may be more without the filters.</p>
        <Button onClick={() => setFilters([])}>Clear the filters</Button>
      </EmptyState>
    );
  }
  if (search.query) return <EmptyState title="Nothing matches">Try other words.</EmptyState>;
  if (!may("write notes")) return <EmptyState title="Nothing here yet" />;
  return <EmptyState title="Nothing here yet">Write a note below, paste a link, or drop some files.</EmptyState>;
}

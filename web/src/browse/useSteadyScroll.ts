/** Where the list is scrolled to when its rows change. */

import { type RefObject, useLayoutEffect, useRef } from "react";
import { ROW_HEIGHT } from "./ResultRow";
import type { Row } from "./useResults";

/** How many rows from the top of the view are tried as the one to hold still. */
const ROWS_TRIED = 20;

/**
 * Start each search at the top, and hold the rows in view still when others come and go above them.
 *
 * A list that is at the top stays there, so that new items show.
 */
export function useSteadyScroll(
  scroller: RefObject<HTMLElement | null>,
  rows: Row[],
  headerHeight: number,
  searchKey: string | undefined,
) {
  const lastLayout = useRef({ rows, headerHeight, searchKey });
  // When a list gets shorter, the browser may have moved it before the effect below can see where it was.
  const lastScrollTop = useRef(0);
  useLayoutEffect(() => {
    const element = scroller.current;
    function remember() {
      lastScrollTop.current = element?.scrollTop ?? 0;
    }
    element?.addEventListener("scroll", remember, { passive: true });
    return () => element?.removeEventListener("scroll", remember);
  }, [scroller]);

  useLayoutEffect(() => {
    const before = lastLayout.current;
    lastLayout.current = { rows, headerHeight, searchKey };
    const element = scroller.current;
    if (!element) return;
    if (searchKey !== before.searchKey) {
      element.scrollTop = 0;
      lastScrollTop.current = 0;
      return;
    }
    const scrollTop = lastScrollTop.current;
    if (scrollTop <= before.headerHeight) return;
    const topIndex = Math.floor((scrollTop - before.headerHeight) / ROW_HEIGHT);
    const shift = rowsMoved(before.rows, rows, topIndex) * ROW_HEIGHT + headerHeight - before.headerHeight;
    if (shift === 0) return;
    element.scrollTop = scrollTop + shift;
    lastScrollTop.current = element.scrollTop;
  }, [scroller, rows, headerHeight, searchKey]);
}

/** Return how far the first unchanged row from an index on has moved down. A changed one may have gone to the top. */
function rowsMoved(before: Row[], after: Row[], topIndex: number): number {
  for (const [offset, { hit }] of before.slice(topIndex, topIndex + ROWS_TRIED).entries()) {
    const index = after.findIndex((row) => row.hit.id === hit.id && row.hit.updated === hit.updated);
    if (index >= 0) return index - (topIndex + offset);
  }
  return 0;
}

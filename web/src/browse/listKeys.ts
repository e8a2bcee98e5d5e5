/** Moving through the results with the keyboard. */

import { type KeyboardEvent, type RefObject, useCallback, useImperativeHandle, useMemo, useState } from "react";
import { flushSync } from "react-dom";
import { openItem } from "../navigation/cursor";
import { currentUrl, narrowScreen, navigate } from "../navigation/router";
import { itemIdInUrl } from "../navigation/urls";
import { useStore } from "../state/store";
import { filterPickerOpen } from "./FilterControls";
import { ROW_HEIGHT } from "./ResultRow";
import { hitUrl } from "./search";
import type { Row } from "./useResults";

/** What the shortcuts and the search box can ask of the list. */
type ListHandle = {
  /** Give the focus to the first row. */
  focusFirst: () => void;
  /** Give the focus to the row that last had it. */
  focusCursor: () => void;
  /** Open the result after the open one, or with -1 the one before. */
  openAdjacent: (step: 1 | -1) => void;
};

/** The list of results, while it is on the page. */
export const resultList: RefObject<ListHandle | null> = { current: null };

/**
 * Keep the list's cursor, which is the one row that Tab leads to, and return the handler of the keys that move it.
 *
 * Until a row of this search has had the focus, the cursor is on the open item, or else on the first.
 */
export function useListKeys(scroller: RefObject<HTMLElement | null>, rows: Row[], query: string, searchKey?: string) {
  const [cursor, setCursor] = useState({ id: "", searchKey });
  const openItemId = itemIdInUrl(useStore(currentUrl));
  const cursorId = cursor.id && cursor.searchKey === searchKey ? cursor.id : openItemId;
  const cursorIndex = useMemo(() => Math.max(indexOf(rows, cursorId), 0), [rows, cursorId]);
  const setCursorId = useCallback((id: string) => setCursor({ id, searchKey }), [searchKey]);

  /** Put the cursor on a row, or on the nearest that there is, and bring it into view. */
  function moveCursor(index: number): HTMLElement | undefined {
    const row = rows[Math.min(Math.max(index, 0), rows.length - 1)];
    if (!row) return undefined;
    flushSync(() => setCursorId(row.hit.id));
    const link = scroller.current?.querySelector<HTMLElement>(".result[tabindex='0']");
    link?.scrollIntoView({ block: "nearest" });
    return link ?? undefined;
  }

  function openAdjacent(step: 1 | -1) {
    const openIndex = indexOf(rows, openItemId);
    const index = openIndex < 0 ? 0 : openIndex + step;
    const row = rows[index];
    if (!row) return;
    moveCursor(index);
    openItem(hitUrl(row.hit, query));
  }

  useImperativeHandle(resultList, () => ({
    focusFirst: () => moveCursor(0)?.focus(),
    focusCursor: () => moveCursor(cursorIndex)?.focus(),
    openAdjacent,
  }));

  function handleKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const rowsInView = Math.floor((scroller.current?.clientHeight ?? 0) / ROW_HEIGHT);
    const steps = stepsFor(event.key, rowsInView, rows.length);
    const leavesTop = event.key === "ArrowUp" && cursorIndex === 0;
    if (event.key === "Escape" || leavesTop) {
      document.getElementById("search")?.focus();
    } else if (steps !== undefined) {
      moveCursor(cursorIndex + steps)?.focus();
    } else if (event.key === " ") {
      peek(rows[cursorIndex], query);
    } else if (event.key === "f") {
      flushSync(() => filterPickerOpen.set(true));
    } else {
      return;
    }
    event.preventDefault();
  }

  return { cursorIndex, setCursorId, handleKeyDown };
}

/** Return how many rows a key moves the cursor down by, or undefined if it does not move it. */
function stepsFor(key: string, rowsInView: number, rowCount: number): number | undefined {
  const steps: Record<string, number> = {
    ArrowDown: 1,
    j: 1,
    ArrowUp: -1,
    k: -1,
    PageDown: rowsInView,
    PageUp: -rowsInView,
    End: rowCount,
    Home: -rowCount,
  };
  return steps[key];
}

/** Show a result and leave the focus in the list. A narrow screen cannot show both, so there the focus goes along. */
function peek(row: Row | undefined, query: string) {
  if (!row) return;
  const open = narrowScreen.matches ? openItem : navigate;
  open(hitUrl(row.hit, query));
}

/** Return the index of an item's row, or -1 if it has none. */
function indexOf(rows: Row[], id: string | null): number {
  return rows.findIndex((row) => row.hit.id === id);
}

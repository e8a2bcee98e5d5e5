/** Where an item opens, and what has the focus then. */

import { type UIEvent, useEffect, useEffectEvent, useRef } from "react";
import { focusOpenedItem } from "../navigation/cursor";
import { MIDDLE_PANEL } from "../navigation/itemParts";
import type { LineRange } from "../navigation/urls";

/** How far each item was last scrolled, by its id. */
const scrollPositions = new Map<string, number>();

/**
 * When an item opens, scroll to where it was left, unless lines are cited, and take the focus if `main` held it.
 *
 * It returns the ref and the scroll handler for the item's scrolling area.
 */
export function useResumeReading(itemId: string, citedLines: LineRange | null) {
  const scroller = useRef<HTMLDivElement>(null);
  const resume = useEffectEvent(() => {
    if (!citedLines) scroller.current?.scrollTo(0, scrollPositions.get(itemId) ?? 0);
    if (document.activeElement?.matches(MIDDLE_PANEL)) focusOpenedItem();
  });
  useEffect(() => {
    resume();
  }, []);

  function rememberScroll(event: UIEvent) {
    scrollPositions.set(itemId, event.currentTarget.scrollTop);
  }

  return { scroller, rememberScroll };
}

/** Finding the lines of an item that its address names. */

import { type RefObject, useEffect, useEffectEvent, useMemo } from "react";
import type { Item } from "../api/types";
import { linesOfAnchor } from "../markdown/anchors";
import { arrivals } from "../navigation/router";
import type { CitedPlace, LineRange } from "../navigation/urls";
import { linesAt } from "../pdf/extractedText";
import { notify } from "../state/notices";
import { useStore } from "../state/store";
import { isReadOnly } from "./status";
import { editorIn } from "./textOnScreen";

/**
 * Return the lines that a place names, by number, by their words or by an anchor. `page` holds the item's text.
 *
 * A text that can be edited is searched only on arriving, or each key would scroll back to the place.
 */
export function useCitedLines(item: Item, place: CitedPlace, page: RefObject<HTMLElement | null>): LineRange | null {
  const fixedText = isReadOnly(item) ? item.content : "";
  const lines = useMemo(() => {
    if (!place.anchor) return linesAt(fixedText, place);
    const typed = editorIn(page.current)?.state.doc.toString();
    return linesOfAnchor(typed ?? item.content, place.anchor);
  }, [fixedText, place]);

  const reportMissingAnchor = useEffectEvent(() => {
    if (!place.anchor || lines) return;
    notify(`This item has no ${place.anchor.startsWith("^") ? "block" : "heading"} “${place.anchor}”.`);
  });
  const arrival = useStore(arrivals);
  useEffect(() => {
    reportMissingAnchor();
  }, [arrival]);

  return lines;
}

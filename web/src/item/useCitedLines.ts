/** Finding the lines of an item that its address names, and going there. */

import { EditorView } from "@codemirror/view";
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

/** The room that is left above a heading that is brought to the top, in pixels. */
const HEADING_MARGIN = 16;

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

  // The reading view goes there by itself. The editor does so only when the lines change, and not for the same again.
  const goThere = useEffectEvent(() => {
    const editor = editorIn(page.current);
    const isBlock = place.anchor.startsWith("^");
    if (lines && editor) showLine(editor, lines.first, place.anchor && !isBlock ? "start" : "center");
    if (place.anchor && !lines) notify(`This item has no ${isBlock ? "block" : "heading"} “${place.anchor}”.`);
  });
  const arrival = useStore(arrivals);
  useEffect(() => {
    goThere();
  }, [arrival]);

  return lines;
}

/** Put an editor's cursor on a line, if it has that, and scroll to it. */
function showLine(editor: EditorView, number: number, y: "start" | "center") {
  if (number < 1 || number > editor.state.doc.lines) return;
  const { from } = editor.state.doc.line(number);
  const effects = EditorView.scrollIntoView(from, { y, yMargin: HEADING_MARGIN });
  editor.dispatch({ selection: { anchor: from }, effects });
}

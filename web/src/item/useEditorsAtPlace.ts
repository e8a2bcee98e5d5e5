/** Taking the open item's editors to the place that its address names. Nothing else moves their cursors on arriving. */

import { EditorView } from "@codemirror/view";
import { useEffect, useEffectEvent } from "react";
import { bestMatch, queryPattern } from "../browse/highlight";
import { setMarkedWords } from "../editor/markedWords";
import { CONTENT_EDITOR, NOTES_EDITOR } from "../navigation/itemParts";
import { arrivals } from "../navigation/router";
import type { CitedPlace, LineRange } from "../navigation/urls";
import { useStore } from "../state/store";

/** The room that is left above a heading that is brought to the top, in pixels. */
const HEADING_MARGIN = 16;

/** Where one editor is to go: to some lines, which may be a heading's, and to the words of a search among them. */
type Destination = { lines: LineRange | null; pattern: RegExp | null; isHeading: boolean };

/** On each arrival, mark the search's words in both editors, and put their cursors on the lines that are cited. */
export function useEditorsAtPlace(place: CitedPlace, contentLines: LineRange | null) {
  const arrival = useStore(arrivals);
  const goThere = useEffectEvent(() => {
    const pattern = queryPattern(place.query);
    const isHeading = place.anchor !== "" && !place.anchor.startsWith("^");
    takeEditorTo(CONTENT_EDITOR, { lines: contentLines, pattern, isHeading });
    takeEditorTo(NOTES_EDITOR, { lines: place.noteLines, pattern, isHeading: false });
  });
  useEffect(() => {
    goThere();
  }, [arrival, contentLines?.first]);
}

/** Mark an editor's words. If it has the lines, put its cursor there and scroll to it. */
function takeEditorTo(selector: string, { lines, pattern, isHeading }: Destination) {
  const element = document.querySelector<HTMLElement>(selector);
  const view = element && EditorView.findFromDOM(element);
  if (!view) return;
  view.dispatch({ effects: setMarkedWords.of(pattern) });
  if (!lines || lines.first < 1 || lines.first > view.state.doc.lines) return;
  const anchor = positionIn(view, lines, pattern);
  const scroll = EditorView.scrollIntoView(anchor, { y: isHeading ? "start" : "center", yMargin: HEADING_MARGIN });
  view.dispatch({ selection: { anchor }, effects: scroll });
}

/** Return where the best of a pattern's words on some lines starts, or else where the first line does. */
function positionIn(view: EditorView, lines: LineRange, pattern: RegExp | null): number {
  const { doc } = view.state;
  const { from } = doc.line(lines.first);
  if (!pattern) return from;
  const { to } = doc.line(Math.min(Math.max(lines.first, lines.last), doc.lines));
  const found = doc.sliceString(from, to).matchAll(pattern);
  const matches = Array.from(found, (match) => ({ word: match[0], start: from + match.index }));
  return bestMatch(matches)?.start ?? from;
}

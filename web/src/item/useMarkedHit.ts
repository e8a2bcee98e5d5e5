/** Marking a search's words in the open item's rendered text, and bringing them into view. */

import { useEffect, useEffectEvent } from "react";
import { bestMatch, queryPattern } from "../browse/highlight";
import { ITEM_TEXT, MIDDLE_PANEL } from "../navigation/itemParts";
import { arrivals } from "../navigation/router";
import type { CitedPlace } from "../navigation/urls";
import { useStore } from "../state/store";

/** The name by which the style sheet knows the marks in rendered text. */
const HIGHLIGHT_NAME = "matched-words";
/** What is left unmarked: an editor, which has marks of its own, a formula's hidden twin, and a diagram's styles. */
const SKIPPED = ".cm-editor, .katex-mathml, style";
const MAX_MARKS = 5000;

/** A marked word in rendered text, and how many characters come before it. */
type RenderedMatch = { word: string; start: number; range: Range };

/**
 * Mark the query's words in the item's text. On each arrival, show those that best answer it in the passage.
 *
 * They are marked by the browser's custom highlights, which leave the text's elements as they are.
 */
export function useMarkedHit(place: CitedPlace) {
  const arrival = useStore(arrivals);
  const { query } = place;

  const showHit = useEffectEvent((_arrival: number) => {
    const pattern = queryPattern(query);
    if (pattern && place.lines) revealRendered(pattern);
  });
  useEffect(() => showHit(arrival), [arrival]);

  useEffect(() => {
    const pattern = queryPattern(query);
    if (pattern) return keepRenderedMarked(pattern);
  }, [query]);
}

/** Mark the words in rendered text, and again whenever that is drawn anew. It returns a function that stops this. */
function keepRenderedMarked(pattern: RegExp): () => void {
  const highlight = new Highlight();
  function mark() {
    highlight.clear();
    for (const { range } of renderedMatches(pattern)) {
      highlight.add(range);
    }
  }

  const observer = new MutationObserver((changes) => {
    const isTyping = changes.every(({ target }) => target.parentElement?.closest(".cm-editor"));
    if (!isTyping) mark();
  });
  observer.observe(document.querySelector(MIDDLE_PANEL) ?? document.body, { childList: true, subtree: true });
  mark();
  CSS.highlights.set(HIGHLIGHT_NAME, highlight);
  return () => {
    observer.disconnect();
    CSS.highlights.delete(HIGHLIGHT_NAME);
  };
}

/** Bring the best of the words in the cited blocks to the middle of the view, unfolding whatever hides it. */
function revealRendered(pattern: RegExp) {
  const range = bestMatch(renderedMatches(pattern, ".cited"))?.range;
  const element = range?.startContainer.parentElement;
  const scroller = element?.closest(".scroll");
  if (!range || !element || !scroller) return;
  for (const folded of scroller.querySelectorAll("details")) {
    if (folded.contains(element)) folded.open = true;
  }
  element.scrollIntoView({ block: "nearest", inline: "nearest" });
  const view = scroller.getBoundingClientRect();
  scroller.scrollTop += range.getBoundingClientRect().top - (view.top + view.height / 2);
}

/** Find a pattern's words in the item's rendered text, or only `within` the elements that a selector finds. */
function renderedMatches(pattern: RegExp, within = ".text"): RenderedMatch[] {
  const text = document.querySelector(ITEM_TEXT);
  if (!text) return [];
  const matches: RenderedMatch[] = [];
  const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
  let offset = 0;
  while (walker.nextNode() && matches.length < MAX_MARKS) {
    const node = walker.currentNode as Text;
    for (const match of node.data.matchAll(pattern)) {
      if (!node.parentElement?.closest(within) || node.parentElement.closest(SKIPPED)) break;
      const range = new Range();
      range.setStart(node, match.index);
      range.setEnd(node, match.index + match[0].length);
      matches.push({ word: match[0], start: offset + match.index, range });
    }
    offset += node.length;
  }
  return matches;
}

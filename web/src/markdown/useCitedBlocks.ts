/** Marking the cited passage in a rendered text. */

import { useEffect, useRef } from "react";
import { arrivals } from "../navigation/router";
import type { LineRange } from "../navigation/urls";
import { useStore } from "../state/store";
import { linesOfElement } from "./elementLines";

/**
 * Mark the blocks that overlap some lines, and bring the first into view whenever the user goes there.
 *
 * It returns a ref for the element that holds the blocks. Each block gives its own lines as `data-lines="3-5"`.
 */
export function useCitedBlocks(citedLines: LineRange | null | undefined, text: string) {
  const container = useRef<HTMLDivElement>(null);
  const arrival = useStore(arrivals);
  const scrolled = useRef({ arrival: -1, first: 0, text: "" });
  const first = citedLines?.first ?? 0;
  const last = citedLines?.last ?? 0;

  useEffect(() => {
    if (!container.current) return;
    const [firstBlock] = markBlocks(container.current, { first, last });
    const before = scrolled.current;
    // A write may move the lines, and must leave the reader where they are.
    const isNewPlace = arrival !== before.arrival || (first !== before.first && text === before.text);
    if (!firstBlock) return;
    scrolled.current = { arrival, first, text };
    if (isNewPlace) reveal(firstBlock);
  }, [first, last, text, arrival]);

  return container;
}

/** Mark the blocks that overlap some lines and no others, and return them. One that only encloses such is left out. */
function markBlocks(container: HTMLElement, { first, last }: LineRange): HTMLElement[] {
  for (const block of container.querySelectorAll(".cited")) block.classList.remove("cited");
  if (first === 0) return [];
  const blocks = [...container.querySelectorAll<HTMLElement>("[data-lines]:not(.unrendered)")];
  const overlapping = blocks.filter((block) => {
    const lines = linesOfElement(block);
    return lines.first <= last && lines.last >= first;
  });
  const cited = overlapping.filter((block, position) => {
    const startsEarlier = linesOfElement(block).first < first;
    return !startsEarlier || !block.contains(overlapping[position + 1] ?? null);
  });
  for (const block of cited) block.classList.add("cited");
  return cited;
}

/** Unfold any callouts around a block, and bring it into view. A heading goes to the top, to show what is under it. */
function reveal(block: HTMLElement) {
  for (let folded = block.closest("details"); folded; folded = folded.parentElement?.closest("details") ?? null) {
    folded.open = true;
  }
  block.scrollIntoView({ block: block.matches("h1, h2, h3, h4, h5, h6") ? "start" : "center" });
}

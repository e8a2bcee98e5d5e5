/** Marking the cited passage in a rendered text. */

import { useEffect, useRef } from "react";
import type { LineRange } from "../navigation/urls";

/**
 * Mark the blocks that overlap some lines, and bring the first into view, whenever the lines or the text change.
 *
 * It returns a ref for the element that holds the blocks. Each block gives its own lines as `data-lines="3-5"`.
 */
export function useCitedBlocks(citedLines: LineRange | null | undefined, text: string) {
  const container = useRef<HTMLDivElement>(null);
  const first = citedLines?.first ?? 0;
  const last = citedLines?.last ?? 0;

  useEffect(() => {
    const blocks = container.current?.querySelectorAll<HTMLElement>("[data-lines]") ?? [];
    const citedBlocks: HTMLElement[] = [];
    for (const block of blocks) {
      const lines = linesOfBlock(block);
      const isCited = text !== "" && lines.first <= last && lines.last >= first;
      block.classList.toggle("cited", isCited);
      if (isCited) citedBlocks.push(block);
    }
    citedBlocks[0]?.scrollIntoView({ block: "center" });
  }, [first, last, text]);

  return container;
}

/** Return the lines of the source that a block shows. */
function linesOfBlock(block: HTMLElement): LineRange {
  const numbers = block.dataset.lines?.split("-").map(Number) ?? [];
  return { first: numbers[0] ?? 0, last: numbers[1] ?? 0 };
}

/** Reading the words that are selected on a PDF's pages. */

import { useEffect, useState } from "react";
import type { Quotation } from "./extractedText";

const CHARACTERS_BEFORE = 80;

/** Return the words that are selected within an element, or null while there are none. */
export function useSelectedWords(container: HTMLElement): Quotation | null {
  const [selected, setSelected] = useState<Quotation | null>(null);
  useEffect(() => {
    const update = () => setSelected(selectedWords(container));
    document.addEventListener("selectionchange", update);
    return () => document.removeEventListener("selectionchange", update);
  }, [container]);
  return selected;
}

/** Return the selected words of the pages in an element, with the page on which they start and what precedes them. */
function selectedWords(container: HTMLElement): Quotation | null {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return null;
  // Firefox splits a selection around what cannot be selected.
  const range = selection.getRangeAt(0).cloneRange();
  const last = selection.getRangeAt(selection.rangeCount - 1);
  range.setEnd(last.endContainer, last.endOffset);

  const layers = [...container.querySelectorAll(".textLayer")].filter((layer) => range.intersectsNode(layer));
  const first = layers.find((layer) => textIn(layer, range).trim());
  if (!first || !container.contains(range.startContainer)) return null;
  const preceding = new Range();
  preceding.setStart(container, 0);
  preceding.setEnd(range.startContainer, range.startOffset);
  const words = layers.map((layer) => textIn(layer, range)).join("\n");
  return {
    page: Number(first.closest<HTMLElement>("[data-page-number]")?.dataset.pageNumber),
    words: words.trim(),
    before: textIn(first, preceding).slice(-CHARACTERS_BEFORE),
  };
}

/** Return the text of a page's layer that lies in a range, with its line breaks. */
function textIn(layer: Element, range: Range): string {
  let text = "";
  const walker = document.createTreeWalker(layer);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!range.intersectsNode(node)) continue;
    if (node instanceof HTMLBRElement) text += "\n";
    if (node instanceof Text) {
      const start = node === range.startContainer ? range.startOffset : 0;
      const end = node === range.endContainer ? range.endOffset : node.length;
      text += node.data.slice(start, end);
    }
  }
  // pdf.js gives a null for a glyph that stands for no character.
  return text.replaceAll("\0", "");
}

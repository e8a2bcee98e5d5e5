/** Opening an item's original PDF, at the place that is cited or else where it was left. */

import { type RefObject, useEffect, useEffectEvent, useState } from "react";
import type { Item } from "../api/types";
import { loadCode } from "../components/ErrorBoundary";
import { useHighlights } from "../item/highlights";
import { fetchOriginal } from "../item/original";
import { arrivals } from "../navigation/router";
import type { CitedPlace } from "../navigation/urls";
import { errorMessage } from "../state/notices";
import { type Quotation, quotationAt } from "./extractedText";
import type { OpenPdf, Position } from "./OpenPdf";

/** Where a PDF was left, and how many times the user had gone somewhere by then. */
type Bookmark = { position: Position; zoom: string; arrival: number };

/** The bookmark of each PDF that has been open, by its item's id. */
const bookmarks = new Map<string, Bookmark>();

/** Show an item's PDF in an element, and return it once it is open. If it cannot be, `onFailure` is told why. */
export function useOpenPdf(id: string, container: RefObject<HTMLDivElement | null>, onFailure: (why: string) => void) {
  const [pdf, setPdf] = useState<OpenPdf>();
  const fail = useEffectEvent(onFailure);

  useEffect(() => {
    const closing = new AbortController();
    async function open(element: HTMLDivElement) {
      try {
        const viewerCode = loadCode(import("./OpenPdf"));
        const [original, { openPdf }] = await Promise.all([fetchOriginal(id, closing.signal), viewerCode]);
        const opened = await openPdf(await original.arrayBuffer(), element, closing.signal);
        if (!closing.signal.aborted) setPdf(opened);
      } catch (error) {
        if (!closing.signal.aborted) fail(explain(error));
      }
    }
    if (container.current) open(container.current);
    return () => closing.abort();
  }, [id, container]);

  return pdf;
}

/** Go to each place that is cited and mark its words. Returns what to tell the reader if that fails, or else "". */
export function useCitedPlace(pdf: OpenPdf | undefined, item: Item, place: CitedPlace): string {
  const [problem, setProblem] = useState("");
  const { id, content } = item;

  useEffect(() => {
    if (!pdf) return;
    let isCurrent = true;
    const arrival = arrivals.get();
    setProblem("");
    showPlace(pdf, content, place, bookmarks.get(id)).then((found) => isCurrent && setProblem(found));
    const saveBookmark = () => {
      const position = pdf.position.get();
      if (position) bookmarks.set(id, { position, zoom: pdf.zoom, arrival });
    };
    saveBookmark();
    const unsubscribe = pdf.position.subscribe(saveBookmark);
    return () => {
      isCurrent = false;
      unsubscribe();
    };
  }, [pdf, id, content, place]);

  return problem;
}

/** Keep the highlights that were made in an item painted on its pages. */
export function usePaintedHighlights(pdf: OpenPdf | undefined, id: string) {
  const highlights = useHighlights(id)?.results;
  useEffect(() => {
    const quotations: Quotation[] = [];
    for (const { source_id, page, text, before, found, is_annotation } of highlights ?? []) {
      // pdf.js paints the file's own annotations.
      if (source_id === id && page && found && !is_annotation) quotations.push({ page, words: text, before });
    }
    pdf?.marks.setHighlights(quotations);
  }, [pdf, id, highlights]);
}

/** Mark a place, and go to it unless the reader has been there and moved on. Returns any problem, or else "". */
async function showPlace(pdf: OpenPdf, content: string, place: CitedPlace, bookmark?: Bookmark): Promise<string> {
  const cited = quotationAt(content, place);
  const quotation = cited && cited.page <= pdf.pageCount ? cited : null;
  const isNewPlace = quotation !== null && bookmark?.arrival !== arrivals.get();
  pdf.setZoom(bookmark?.zoom);
  if (isNewPlace) {
    pdf.goToPage(quotation.page);
  } else if (bookmark) {
    pdf.goTo(bookmark.position);
  }
  const isMarked = await pdf.marks.setHit(quotation, place.query, isNewPlace);
  if (cited && !quotation) return `This PDF has no page ${cited.page}.`;
  if (!quotation) return place.quote ? "The cited words were not found in this PDF." : "";
  if (isMarked || !quotation.words.trim()) return "";
  return `The cited words could not be marked on page ${pdf.labelOf(quotation.page)}. Look for them under Text.`;
}

/** Return why a PDF could not be opened, in words for the reader. */
function explain(error: unknown): string {
  const name = error instanceof Error ? error.name : "";
  if (name === "PasswordException") return "It is locked with a password.";
  if (name === "InvalidPDFException") return "It is damaged.";
  return errorMessage(error);
}

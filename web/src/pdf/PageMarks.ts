/** The marks on a PDF's pages: its highlights, and the words that it was opened at. */

import type { PDFDocumentProxy } from "pdfjs-dist";
import type { PDFPageView, PDFViewer } from "pdfjs-dist/legacy/web/pdf_viewer.mjs";
import type { Quotation } from "./extractedText";
import { type PageSpan, PageTexts } from "./PageTexts";
import { type Mark, type MarkKind, paintMarks } from "./painting";

/** How far down the view the marked words are put, as a share of its height. */
const READING_HEIGHT = 0.3;

/** Keeps the marks painted, as pdf.js draws the pages that come into view and discards those that leave it. */
export class PageMarks {
  #viewer: PDFViewer;
  #texts: PageTexts;
  #highlights: Quotation[] = [];
  #hit: Mark[] = [];
  /** Counts the hits that were asked for, so that a slow one does not replace a later one. */
  #hitNumber = 0;
  /** The page whose hit is to be brought into view as soon as it is painted. */
  #pageToReveal: number | null = null;
  /** The text layers that pdf.js has filled. */
  #filledLayers = new WeakSet<Element>();

  constructor(viewer: PDFViewer, pdf: PDFDocumentProxy) {
    this.#viewer = viewer;
    this.#texts = new PageTexts(pdf);
    viewer.eventBus.on("textlayerrendered", ({ source, pageNumber }: { source: PDFPageView; pageNumber: number }) => {
      if (source.textLayer) this.#filledLayers.add(source.textLayer.div);
      this.#paint(pageNumber);
    });
  }

  /** Replace the highlights. */
  setHighlights(highlights: Quotation[]) {
    this.#highlights = highlights;
    this.repaint();
  }

  /**
   * Mark a quotation in place of the last, or with a query, that query's words in it. Returns whether it is there.
   *
   * With `reveal`, the words are brought into view.
   */
  async setHit(quotation: Quotation | null, query: string, reveal: boolean): Promise<boolean> {
    this.#hitNumber += 1;
    const hitNumber = this.#hitNumber;
    const passage = quotation?.words ? await this.#texts.find(quotation) : [];
    const queryWords = await this.#texts.findQueryWords(query, quotation?.words ?? "", passage);
    if (hitNumber !== this.#hitNumber) return true;
    const words = queryWords.length > 0 ? queryWords : passage;
    this.#hit = [...marksOf("passage", queryWords.length > 0 ? passage : []), ...marksOf("hit", words)];
    this.#pageToReveal = reveal ? (words[0]?.page ?? null) : null;
    if (this.#pageToReveal) this.#viewer.currentPageNumber = this.#pageToReveal;
    this.repaint();
    return passage.length > 0;
  }

  /** Paint every page that has been drawn. */
  repaint() {
    for (let page = 1; page <= this.#viewer.pagesCount; page++) {
      this.#paint(page);
    }
  }

  async #paint(page: number) {
    const element = this.#elementIfDrawn(page);
    if (!element) return;
    const highlights = this.#highlights;
    const spans = await this.#findHighlightsOn(page);
    if (highlights !== this.#highlights || !this.#elementIfDrawn(page)) return;
    const marks = [...marksOf("highlight", spans), ...this.#hit];
    paintMarks(
      element,
      marks.filter((mark) => mark.page === page),
    );
    if (page === this.#pageToReveal) this.#reveal(element);
  }

  /** Return a page's element if its text is laid out, so that its words can be measured. */
  #elementIfDrawn(page: number): HTMLElement | undefined {
    const view: PDFPageView | undefined = this.#viewer.getPageView(page - 1);
    const layer = view?.textLayer?.div;
    if (!layer?.offsetParent || !this.#filledLayers.has(layer)) return undefined;
    return view?.div;
  }

  /** Find the highlights that start on a page, or on the one before and may run on to it. */
  async #findHighlightsOn(page: number): Promise<PageSpan[]> {
    const near = this.#highlights.filter((highlight) => highlight.page === page || highlight.page === page - 1);
    const spans = await Promise.all(near.map((highlight) => this.#texts.find(highlight)));
    return spans.flat();
  }

  /** Scroll to the first of a page's marked words. */
  #reveal(page: HTMLElement) {
    this.#pageToReveal = null;
    const box = page.querySelector('[data-mark="hit"]')?.getBoundingClientRect();
    if (!box) return;
    const { container } = this.#viewer;
    const view = container.getBoundingClientRect();
    container.scrollTop += box.top - view.top - READING_HEIGHT * view.height;
    const isOffToOneSide = box.left < view.left || box.right > view.right;
    if (isOffToOneSide) container.scrollLeft += box.left - view.left - Math.max(view.width - box.width, 0) / 2;
  }
}

/** Return a mark of one kind for each span. */
function marksOf(kind: MarkKind, spans: PageSpan[]): Mark[] {
  return spans.map((span) => ({ ...span, kind }));
}

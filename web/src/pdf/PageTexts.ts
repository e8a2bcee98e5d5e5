/** Finding words on a PDF's pages, whether or not those have been drawn. */

import type { PDFDocumentProxy } from "pdfjs-dist";
import { bestMatch, queryPattern } from "../browse/highlight";
import type { Quotation } from "./extractedText";
import { findQuotation, type Letters, locatedLetters, occurrences, type Span } from "./matching";

/** A stretch of one page's letters. */
export type PageSpan = Span & { page: number };
type PageText = Letters & { text: string };

/** A quotation is looked for on no more pages than this. */
const MAX_PAGES = 12;

/** The text of each page as pdf.js reads it, which is read when it is first needed. */
export class PageTexts {
  #pdf: PDFDocumentProxy;
  #texts = new Map<number, Promise<PageText>>();

  constructor(pdf: PDFDocumentProxy) {
    this.#pdf = pdf;
  }

  /** Return where a quotation stands on its page, and on any that it runs on to. */
  async find({ page, words, before }: Quotation): Promise<PageSpan[]> {
    const pages = await this.#pagesFrom(page, words.length);
    const letters = pages.map((text) => text.letters).join("");
    const spans = findQuotation(letters, words, before);
    return spans.flatMap((span) => splitByPage(span, pages, page));
  }

  /** Return where a query's words stand within a passage that was found. The one to show comes first. */
  async findQueryWords(query: string, passage: string, within: PageSpan[]): Promise<PageSpan[]> {
    const pattern = queryPattern(query);
    if (!pattern) return [];
    const matches = passage.matchAll(pattern);
    const words = new Set(Array.from(matches, (match) => locatedLetters(match[0]).letters));
    const located: { word: string; start: number; span: PageSpan }[] = [];
    let lettersBefore = 0;
    for (const { page, start, end } of within) {
      const text = await this.#textOf(page);
      const spans = [...words].flatMap((word) => occurrences(text.letters, word));
      const wanted = spans.filter((span) => span.start >= start && span.end <= end && startsWord(text, span));
      wanted.sort((one, other) => one.start - other.start);
      for (const span of wanted) {
        const word = text.letters.slice(span.start, span.end);
        located.push({ word, start: lettersBefore + span.start - start, span: { ...span, page } });
      }
      lettersBefore += end - start;
    }
    const best = bestMatch(located);
    if (!best) return [];
    return [best, ...located.filter((match) => match !== best)].map((match) => match.span);
  }

  /** Return the text of a page, and of enough later ones to hold so many letters. */
  async #pagesFrom(first: number, length: number): Promise<PageText[]> {
    const pages = [await this.#textOf(first)];
    const last = Math.min(this.#pdf.numPages, first + MAX_PAGES - 1);
    let laterLetters = 0;
    for (let page = first + 1; page <= last && laterLetters < length; page++) {
      const text = await this.#textOf(page);
      pages.push(text);
      laterLetters += text.letters.length;
    }
    return pages;
  }

  #textOf(page: number): Promise<PageText> {
    const text = this.#texts.get(page) ?? readPage(this.#pdf, page);
    this.#texts.set(page, text);
    return text;
  }
}

/** Read a page's text as its text layer has it. A page that cannot be read has none. */
async function readPage(pdf: PDFDocumentProxy, pageNumber: number): Promise<PageText> {
  let text = "";
  try {
    const page = await pdf.getPage(pageNumber);
    const content = await page.getTextContent({ includeMarkedContent: true, disableNormalization: true });
    for (const piece of content.items) {
      if ("str" in piece) text += piece.hasEOL ? `${piece.str}\n` : piece.str;
    }
  } catch {
    // The page is damaged or not there, or the PDF has been closed.
  }
  return { text, ...locatedLetters(text) };
}

/** Cut a span of several pages' letters into one for each page that it touches. */
function splitByPage(span: Span, pages: PageText[], firstPage: number): PageSpan[] {
  const spans: PageSpan[] = [];
  let pageStart = 0;
  for (const [index, { letters }] of pages.entries()) {
    const start = Math.max(span.start - pageStart, 0);
    const end = Math.min(span.end - pageStart, letters.length);
    if (start < end) spans.push({ page: firstPage + index, start, end });
    pageStart += letters.length;
  }
  return spans;
}

/** Return whether a span is not the end of a longer word. */
function startsWord({ text, offsets }: PageText, span: Span): boolean {
  const before = text[(offsets[span.start] ?? 0) - 1] ?? "";
  return !/[a-z]/i.test(before);
}

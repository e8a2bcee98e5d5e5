/** Going between a place in an item's text and the same place on its pages. */

import type { CitedPlace, LineRange } from "../navigation/urls";
import { findQuotation, locatedLetters } from "./matching";

/** Words to mark, the page on which they start, and perhaps the words just before them. */
export type Quotation = { page: number; words: string; before?: string };

const PAGE_MARKER = /^\[Page (\d+)\]$/;
/** Matches a line that is not printed on the page: a marker, a comment or a form's field. */
const UNPRINTED_LINE = /^\[(Page \d+\]$|Comment\] |Field\] )/;

/** Return the page and the words that a place names, or null if it names no page that can be told. */
export function quotationAt(content: string, place: CitedPlace): Quotation | null {
  const lines = content.split("\n");
  let words = place.quote;
  if (!words && place.lines) words = printedText(lines.slice(place.lines.first - 1, place.lines.last));
  if (place.page) return { page: place.page, words, before: place.before };
  const range = linesAt(content, place);
  const marker = range && lines.slice(0, range.first).findLast((line) => PAGE_MARKER.test(line));
  if (!marker) return null;
  return { page: Number(PAGE_MARKER.exec(marker)?.[1]), words, before: place.before };
}

/** Join those of a PDF's lines that are printed on its pages. */
export function printedText(lines: string[]): string {
  return lines.filter((line) => !UNPRINTED_LINE.test(line)).join("\n");
}

/** Return the lines of a text that a place names: its own, or those of its words, or the first of its page. */
export function linesAt(content: string, place: CitedPlace): LineRange | null {
  if (place.lines) return place.lines;
  const pageStart = place.page ? content.indexOf(`[Page ${place.page}]\n`) : -1;
  const quoted = place.quote ? linesOfWords(content, place.quote, Math.max(pageStart, 0)) : null;
  if (quoted || pageStart < 0) return quoted;
  const first = lineAt(content, pageStart) + 1;
  return { first, last: first };
}

/** Return the lines that have some words, looking from an offset on. */
function linesOfWords(content: string, words: string, from: number): LineRange | null {
  const { letters, offsets } = locatedLetters(content.slice(from));
  const span = findQuotation(letters, words)[0];
  if (!span) return null;
  const start = from + (offsets[span.start] ?? 0);
  const end = from + (offsets[span.end - 1] ?? 0);
  return { first: lineAt(content, start), last: lineAt(content, end) };
}

/** Return the number of the line that has an offset. */
function lineAt(content: string, offset: number): number {
  return content.slice(0, offset).split("\n").length;
}

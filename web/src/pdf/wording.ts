/** Putting words that were selected on a page as the item's own text has them. */

import { printedText, type Quotation } from "./extractedText";
import { findQuotation, locatedLetters, type Span } from "./matching";
import { linesAtBreak } from "./runningHeads";

/** A letter or digit, but for those of the scripts that put no spaces between their words. */
const LETTER = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{M}]`;
/** A letter, or a hyphen or apostrophe between two letters. The hyphen may end a line. */
const WORD_PART = String.raw`${LETTER}|(?<=${LETTER})(?:[-\u2010\u00ad] ?\n?|['’])(?=${LETTER})`;
/** Matches at any offset. Its groups are the parts of a word that lie before and after that. */
const AROUND_OFFSET = new RegExp(`(?<=((?:${WORD_PART})*))((?:${WORD_PART})*)`, "uy");
const CHARACTERS_BEFORE = 80;
/** The stretch of the text may be this many times as long as the selection, as when a footnote lies within it. */
const MAX_STRETCH = 2;

/**
 * Return a selection in the text's own wording, widened to whole words. If it is not found there, it stays as it is.
 *
 * pdf.js may read a formula or a symbol differently, and a selection may well start within a word.
 */
export function inOwnWording(content: string, selected: Quotation): Quotation {
  const pageStart = content.indexOf(`[Page ${selected.page}]\n`);
  if (pageStart < 0) return selected;
  const pageEnd = content.indexOf("\n[Page ", pageStart);
  const end = pageEnd < 0 ? content.length : pageEnd + MAX_STRETCH * selected.words.length;
  const text = printedText(content.slice(pageStart, end).split("\n"));
  const { letters, offsets } = locatedLetters(text);
  const spans = findQuotation(letters, selected.words, selected.before);
  if (spans.length === 0) return selected;
  const first = offsets[Math.min(...spans.map((span) => span.start))] ?? 0;
  const last = offsets[Math.max(...spans.map((span) => span.end)) - 1] ?? 0;
  if (last - first > MAX_STRETCH * selected.words.length) return selected;
  const span = widened(text, { start: first, end: last + 1 }, selected.words);
  let words = text.slice(span.start, span.end);
  const breakAt = printedText(content.slice(pageStart, pageEnd).split("\n")).length;
  if (pageEnd >= 0 && span.start < breakAt && breakAt < span.end) {
    words = withoutLines(words, linesAtBreak(content, selected.page));
  }
  return {
    page: selected.page,
    words,
    before: text.slice(Math.max(span.start - CHARACTERS_BEFORE, 0), span.start),
  };
}

/** Return a text without some lines, unless one of those is its first or its last. */
function withoutLines(text: string, unwanted: string[]): string {
  const lines = text.split("\n");
  const ends = [lines.at(0), lines.at(-1)];
  if (ends.some((end = "") => unwanted.some((line) => line.includes(end.trim())))) return text;
  return lines.filter((line) => !unwanted.includes(line.trim())).join("\n");
}

/** Widen a span of a text to whole words, and to the punctuation that was selected at its ends. */
function widened(text: string, span: Span, selected: string): Span {
  const { offsets } = locatedLetters(selected);
  const opening = selected.slice(0, offsets[0]);
  const closing = selected.slice((offsets.at(-1) ?? 0) + 1);
  let start = span.start - wordAround(text, span.start).before.length;
  let end = span.end + wordAround(text, span.end).after.length;
  if (text.endsWith(opening, start)) start -= opening.length;
  if (text.startsWith(closing, end)) end += closing.length;
  return { start, end };
}

/** Return the parts of a word that lie before and after an offset in a text. */
function wordAround(text: string, offset: number) {
  AROUND_OFFSET.lastIndex = offset;
  const match = AROUND_OFFSET.exec(text);
  return { before: match?.[1] ?? "", after: match?.[2] ?? "" };
}

/** Telling the page numbers and running heads that a selection picks up on its way across a page break. */

import { printedText } from "./extractedText";

const PAGE_MARKER = /^\[Page \d+\]$/m;
const NUMBER_AT_EITHER_END = /^\d{1,5}\b|\b\d{1,5}$/g;
const STARTS_IN_LOWER_CASE = /^\p{Ll}/u;
/** A page's head, or its foot, has no more lines than this. */
const MAX_MARGIN_LINES = 3;

/** Return the lines of a page's foot and of the next page's head: bare numbers, and what other pages have there too. */
export function linesAtBreak(content: string, page: number): string[] {
  const pages = content.split(PAGE_MARKER).slice(1).map(linesOf);
  const index = content.slice(0, content.indexOf(`[Page ${page}]\n`)).split(PAGE_MARKER).length - 1;
  const margins = pages.map((lines) => [...headOf(lines), ...footOf(lines)].map(withoutNumber));

  function isMarginal(line: string): boolean {
    const pattern = withoutNumber(line);
    if (!pattern) return true;
    const pagesWithIt = margins.filter((patterns) => patterns.includes(pattern));
    return pagesWithIt.length > 1 && !STARTS_IN_LOWER_CASE.test(line);
  }

  const found: string[] = [];
  for (const fromEdge of [footOf(pages[index] ?? []), headOf(pages[index + 1] ?? [])]) {
    for (const line of fromEdge) {
      if (!isMarginal(line)) break;
      found.push(line);
    }
  }
  return found;
}

/** Return the lines that are printed on a page. */
function linesOf(page: string): string[] {
  const lines = printedText(page.split("\n")).split("\n");
  return lines.map((line) => line.trim()).filter(Boolean);
}

/** Return a page's first lines. */
function headOf(lines: string[]): string[] {
  return lines.slice(0, MAX_MARGIN_LINES);
}

/** Return a page's last lines, from the bottom up. */
function footOf(lines: string[]): string[] {
  return lines.slice(-MAX_MARGIN_LINES).reverse();
}

/** Return a line without the page number at its start or its end. */
function withoutNumber(line: string): string {
  return line.replace(NUMBER_AT_EITHER_END, "").trim();
}

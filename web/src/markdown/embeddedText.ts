/** The Markdown that an embed shows of an item. */

import type { Item } from "../api/types";
import type { LineRange, Place } from "../navigation/urls";
import { sectionOfAnchor } from "./anchors";
import { blockTokens, linesOfToken } from "./blocks";
import { withoutFrontMatter } from "./frontMatter";
import { withoutIndent } from "./indentation";
import { contentWithoutTitle } from "./itemText";
import { isCodeType } from "./languages";
import { newEnv } from "./syntax/rules";

/** Longer than any fence in the code that it encloses. */
const FENCE = "`".repeat(20);

/** Return the Markdown that shows an item or a place in it, or null if it has no such place. */
export function embeddedText(item: Item, place: Place = {}): string | null {
  const isCode = isCodeType(item.content_type);
  if (!place.anchor && !place.start_line) {
    return isCode ? fenced(item.content, item.content_type) : withoutFrontMatter(contentWithoutTitle(item));
  }
  const lines = linesOfPlace(item.content, place);
  if (!lines) return null;
  const excerpt = textOfLines(item.content, lines);
  if (isCode) return fenced(excerpt, item.content_type);
  return [excerpt, ...footnotesOutside(item.content, lines, excerpt)].join("\n\n");
}

/** Return code as a block of Markdown. */
function fenced(code: string, contentType: string): string {
  return `${FENCE}${contentType}\n${code.trimEnd()}\n${FENCE}`;
}

/** Return the definitions of the footnotes that an excerpt refers to, and that are not on its own lines. */
function footnotesOutside(text: string, { first, last }: LineRange, excerpt: string): string[] {
  if (!excerpt.includes("[^")) return [];
  const lowerCase = excerpt.toLowerCase();
  return blockTokens(text, newEnv(true))
    .filter((token) => token.type === "footnote" && lowerCase.includes(`[^${token.info}]`))
    .map(linesOfToken)
    .filter((lines) => lines.first < first || lines.first > last)
    .map((lines) => textOfLines(text, lines));
}

/** Return the lines of a heading's section, of a block, or that a place gives by number. */
function linesOfPlace(text: string, { anchor, start_line, end_line }: Place): LineRange | null {
  if (anchor) return sectionOfAnchor(text, anchor);
  return { first: start_line ?? 1, last: end_line ?? 1 };
}

/** Return some lines of a text, without the indentation of the first, as a nested item of a list has. */
function textOfLines(text: string, { first, last }: LineRange): string {
  const lines = text.split("\n").slice(first - 1, last);
  return withoutIndent(lines.join("\n"));
}

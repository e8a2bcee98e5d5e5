/** Citations in Pandoc's syntax, such as `[see @smith2004, p. 3]`, as links. */

import type { MarkdownIt, StateCore, StateInline } from "markdown-it";
import { renderAs, textElement } from "./syntax/rules";

/** Matches a key that needs no braces. Punctuation belongs to it only between its letters. */
export const PLAIN_KEY =
  /[\p{L}\p{N}_](?:[\p{L}\p{N}_]|[:.#$%&+?<>~/-](?=[\p{L}\p{N}_])|[:/](?=\/)|-{2,3}(?=\p{L}{1,60}[\p{N}_]))*/u;
/** Matches a letter or a digit at the end of a text. An `@` after one is in an e-mail address. */
export const ENDS_IN_WORD = /[\p{L}\p{N}]$/u;

const KEY_AT_POSITION = new RegExp(`@(?:\\{([^\\s{}]{1,300})\\}|(${PLAIN_KEY.source}))`, "uy");
/** Matches what follows a key within its brackets, up to the next work. */
const REST_IN_BRACKETS = /^([^[\];@]*)[\];@]/;
/** Matches the brackets after a key in a sentence, as in `@smith2004 [p. 3]`. */
const BRACKETS_AFTER_KEY = /^\s?\[([^[\];@]*)[\];]/;
const CROSS_REFERENCE = /^(?:fig|tbl|eq|sec|lst|thm|lem|def)[:-]/i;
const YEAR = /(?<!\d)(?:1[5-9]|20)\d\d(?!\d)/;
/** How many characters around a key are searched for its brackets. */
const REACH = 300;

/** What is known of a citation from its text alone. */
export type Citation = {
  key: string;
  /** What follows the key, which may name a page. */
  locator: string;
  /** Whether it is a citation even if no work has its key, as `@anna` in a sentence is not. */
  isCertain: boolean;
};

/** Teach a parser citations. Each gets its address once the server has said where it leads. */
export function citations(parser: MarkdownIt) {
  parser.inline.ruler.before("link", "citation", parseCitationKey);
  parser.core.ruler.push("citations_in_links", dropCitationsInLinks);
  renderAs(parser, "citation", (token) => textElement(parser, "a", token, token.content));
}

/** Consume a citation key at the parser's position, and return whether there was one. If `silent`, no token is made. */
function parseCitationKey(state: StateInline, silent: boolean): boolean {
  if (state.src.charAt(state.pos) !== "@") return false;
  const before = state.src.slice(Math.max(0, state.pos - REACH), state.pos);
  KEY_AT_POSITION.lastIndex = state.pos;
  const match = KEY_AT_POSITION.exec(state.src);
  if (!match || ENDS_IN_WORD.test(before)) return false;
  const end = state.pos + match[0].length;
  if (end > state.posMax) return false;
  if (!silent) {
    const token = state.push("citation", "", 0);
    token.content = match[0];
    const citation = readCitation(match[1] ?? match[2] ?? "", before, state.src.slice(end, end + REACH));
    token.attrSet("data-key", citation.key);
    token.attrSet("data-locator", citation.locator);
    token.attrSet("data-certain", String(citation.isCertain));
  }
  state.pos = end;
  return true;
}

/** Make plain text of each key in the label of a link, which cannot hold another. */
function dropCitationsInLinks(state: StateCore) {
  for (const block of state.tokens) {
    let isInLink = false;
    for (const token of block.children ?? []) {
      if (token.type === "link_open" || token.type === "link_close") isInLink = token.type === "link_open";
      if (token.type === "citation" && isInLink) token.type = "text";
    }
  }
}

/** Return the citation that an element shows. */
export function citationOf(element: HTMLElement): Citation {
  const { key = "", locator = "", certain } = element.dataset;
  return { key, locator, isCertain: certain === "true" };
}

/** Return whether the end of a text lies within square brackets that it has opened. */
export function endsInBrackets(text: string): boolean {
  return text.lastIndexOf("[") > text.lastIndexOf("]");
}

/** Read a citation from its key and the text on either side. */
function readCitation(key: string, before: string, after: string): Citation {
  const isInBrackets = endsInBrackets(before);
  const rest = (isInBrackets ? REST_IN_BRACKETS : BRACKETS_AFTER_KEY).exec(after);
  const locator = (rest?.[1] ?? "").replace(/\s+/g, " ").trim();
  const isCertain = (rest !== null || YEAR.test(key)) && !CROSS_REFERENCE.test(key);
  return { key, locator, isCertain };
}

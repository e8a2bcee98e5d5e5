/** Citations in Pandoc's syntax, such as `[see @smith2004, p. 3]`, as links. */

import type { StateCore, StateInline, Token } from "markdown-it";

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

/** Consume a citation key at the parser's position, and return whether there was one. If `silent`, no token is made. */
export function parseCitationKey(state: StateInline, silent: boolean): boolean {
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
    token.meta = readCitation(match[1] ?? match[2] ?? "", before, state.src.slice(end, end + REACH));
  }
  state.pos = end;
  return true;
}

/** Make plain text of each key in the label of a link, which cannot hold another. */
export function dropCitationsInLinks(state: StateCore) {
  for (const block of state.tokens) {
    let isInLink = false;
    for (const token of block.children ?? []) {
      if (token.type === "link_open" || token.type === "link_close") isInLink = token.type === "link_open";
      if (token.type === "citation" && isInLink) token.type = "text";
    }
  }
}

/** Return the attributes of a citation's element, from which `citationOf` reads it back. */
export function citationAttributes(token: Token): Record<string, string> {
  const { key, locator, isCertain } = token.meta as Citation;
  return { "data-key": key, "data-locator": locator, "data-certain": String(isCertain) };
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

/** Words that are `==highlighted==`. */

import type { MarkdownIt, StateInline } from "markdown-it";
import { matchHere } from "./rules";

const MARK = "==";
const OPENING = /(?<!=)==(?![\s=])/y;
const CLOSING = /(?<!\s)==/y;
const MAY_CLOSE = /\S==/;
const LONGEST_HIGHLIGHT = 5000;

/** Teach a parser highlights. */
export function highlights(parser: MarkdownIt) {
  parser.inline.ruler.before("emphasis", "highlight", parseHighlight);
}

/** Consume a highlight at the parser's position, and return whether there was one. */
function parseHighlight(state: StateInline, silent: boolean): boolean {
  // Like emphasis, it is not looked for while the parser seeks the end of something else.
  if (silent || !matchHere(state, OPENING)) return false;
  const end = findClosingMark(state);
  if (end === null) return false;

  const { posMax } = state;
  state.push("mark_open", "mark", 1);
  state.pos += MARK.length;
  state.posMax = end;
  state.md.inline.tokenize(state);
  state.push("mark_close", "mark", -1);
  state.pos = end + MARK.length;
  state.posMax = posMax;
  return true;
}

/** Return where the highlight that opens at the parser's position closes, passing over code, links and maths. */
function findClosingMark(state: StateInline): number | null {
  const start = state.pos;
  const limit = Math.min(state.posMax, start + LONGEST_HIGHLIGHT);
  if (!MAY_CLOSE.test(state.src.slice(start, limit))) return null;
  let end: number | null = null;
  state.pos += MARK.length;
  while (state.pos < limit && end === null) {
    if (matchHere(state, CLOSING)) end = state.pos;
    state.md.inline.skipToken(state);
  }
  state.pos = start;
  return end;
}

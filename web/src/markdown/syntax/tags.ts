/** A note's `#tags`, as the server reads them. */

import type { MarkdownIt, StateInline } from "markdown-it";
import { envOf, matchHere, renderAs, textElement } from "./rules";

/** Matches a tag. Its group is the name. Sticky. */
export const TAG = /(?=#)(?<=(?:^|\s)[*(]{0,3})#((?:[\p{L}\p{M}\p{N}\p{Extended_Pictographic}_/-]){1,200})(?<!\/)/uy;
const ONLY_DIGITS = /^\d+$/;

/** Teach a parser tags. */
export function tags(parser: MarkdownIt) {
  parser.inline.ruler.after("escape", "tag", parseTag);
  renderAs(parser, "tag", (token) => textElement(parser, "a", token, token.content));
}

/** Consume a tag at the parser's position, and return whether there was one. If `silent`, no token is made. */
function parseTag(state: StateInline, silent: boolean): boolean {
  if (!envOf(state).isNote || state.linkLevel > 0) return false;
  const [whole, name] = matchHere(state, TAG) ?? [];
  if (!whole || !name || ONLY_DIGITS.test(name)) return false;
  if (!silent) {
    const token = state.push("tag", "", 0);
    token.attrSet("data-tag", name);
    token.content = whole;
  }
  state.pos += whole.length;
  return true;
}

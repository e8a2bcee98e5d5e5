/** A note's comments, `%% like this %%` or `<!-- like this -->`, which are not shown. */

import type { MarkdownIt, StateInline } from "markdown-it";
import { envOf, matchHere, renderAs } from "./rules";

/** Matches a comment within a paragraph. Sticky. */
export const INLINE_COMMENT = /%%.{0,5000}?%%|<!--.{0,5000}?-->/sy;

/** Teach a parser the comments within a paragraph. `fences.ts` reads the others. */
export function comments(parser: MarkdownIt) {
  parser.inline.ruler.after("escape", "comment", parseInlineComment);
  renderAs(parser, "comment", () => "");
}

/** Skip a comment at the parser's position, and return whether there was one. */
function parseInlineComment(state: StateInline): boolean {
  const match = envOf(state).isNote && matchHere(state, INLINE_COMMENT);
  if (!match) return false;
  state.pos += match[0].length;
  return true;
}

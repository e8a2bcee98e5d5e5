/** A note's comments, `%% like this %%` or `<!-- like this -->`, which are not shown. */

import type { MarkdownIt, StateBlock, StateInline } from "markdown-it";
import { envOf, INTERRUPTS, matchHere, readFenced, renderAs } from "./rules";

/** Matches a comment within a paragraph. Sticky. */
export const INLINE_COMMENT = /%%.{0,5000}?%%|<!--.{0,5000}?-->/sy;

/** Teach a parser comments. One that is never closed stays text. */
export function comments(parser: MarkdownIt) {
  parser.inline.ruler.after("escape", "comment", parseInlineComment);
  parser.block.ruler.after("fence", "comment_block", parseCommentBlock, INTERRUPTS);
  renderAs(parser, "comment", () => "");
}

/** Skip a comment at the parser's position, and return whether there was one. */
function parseInlineComment(state: StateInline): boolean {
  const match = envOf(state).isNote && matchHere(state, INLINE_COMMENT);
  if (!match) return false;
  state.pos += match[0].length;
  return true;
}

/** Consume a comment on lines of its own, and return whether there was one. If `silent`, no token is made. */
function parseCommentBlock(state: StateBlock, startLine: number, endLine: number, silent: boolean): boolean {
  if (!envOf(state).isNote) return false;
  const fenced =
    readFenced(state, startLine, endLine, ["%%", "%%"]) ?? readFenced(state, startLine, endLine, ["<!--", "-->"]);
  if (!fenced) return false;
  if (silent) return true;
  state.push("comment", "", 0).map = [startLine, fenced.nextLine];
  state.line = fenced.nextLine;
  return true;
}

/** Formulas between `$` or `$$`. Each shows its source until `formulas.ts` draws it. */

import type { MarkdownIt, StateBlock, StateInline } from "markdown-it";
import { INTERRUPTS, matchHere, readFenced, renderAs, textElement } from "./rules";

/** Matches `$x$`. It has no space just inside its marks and no digit after them, so "$5 and $10" is none. Sticky. */
export const INLINE_MATHS = /\$(?![\s$])((?:\\.|[^\\$`]){1,2000})(?<!\s)\$(?!\d)/sy;
/** Matches `$$x$$` within a paragraph. Sticky. */
export const DISPLAY_MATHS = /\$\$((?:\\.|[^\\$`]){1,5000})\$\$/sy;

/** Teach a parser maths. */
export function maths(parser: MarkdownIt) {
  parser.inline.ruler.after("escape", "maths", parseInlineMaths);
  parser.block.ruler.after("fence", "maths_block", parseMathsBlock, INTERRUPTS);
  renderAs(parser, "maths", (token) => textElement(parser, "span", token, token.content));
  renderAs(parser, "maths_block", (token) => textElement(parser, "div", token, token.content));
}

/** Consume a formula at the parser's position, and return whether there was one. If `silent`, no token is made. */
function parseInlineMaths(state: StateInline, silent: boolean): boolean {
  const display = matchHere(state, DISPLAY_MATHS);
  const match = display ?? matchHere(state, INLINE_MATHS);
  if (!match) return false;
  if (!silent) {
    const token = state.push("maths", "", 0);
    token.attrSet("class", display ? "maths display" : "maths");
    token.content = match[1] ?? "";
  }
  state.pos += match[0].length;
  return true;
}

/** Consume a formula on lines of its own, and return whether there was one. If `silent`, no token is made. */
function parseMathsBlock(state: StateBlock, startLine: number, endLine: number, silent: boolean): boolean {
  const fenced = readFenced(state, startLine, endLine, ["$$", "$$"]);
  if (!fenced) return false;
  if (silent) return true;
  const token = state.push("maths_block", "", 0);
  token.attrSet("class", "maths display");
  token.content = fenced.content.trim();
  token.map = [startLine, fenced.nextLine];
  state.line = fenced.nextLine;
  return true;
}

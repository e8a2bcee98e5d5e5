/** Formulas between `$` or `$$`. Each shows its source until `formulas.ts` draws it. */

import type { MarkdownIt, StateInline } from "markdown-it";
import { matchHere, renderAs, textElement } from "./rules";

/** Matches `$x$`. It has no space just inside its marks and no digit after them, so "$5 and $10" is none. */
const INLINE_MATHS = /\$(?![\s$])((?:\\.|[^\\$`\n]){1,2000})(?<!\s)\$(?!\d)/;
const DISPLAY_MATHS = /\$\$((?:\\[\s\S]|[^\\$`]){1,5000})\$\$/;
/** Matches what may be a formula within a paragraph, unless it `isProse`. Sticky. */
export const FORMULA = new RegExp(`${DISPLAY_MATHS.source}|${INLINE_MATHS.source}`, "y");

const LINK_OR_TAG = /\[\[[^[\]\n]+\]\]|\]\([^()\n]+\)|<https?:[^<>\s]+>|\s#(?=[\p{L}\p{N}_])/gu;
const PLACEHOLDER = "\ufffc";
/** Matches a command, an operator, or what looked like a link at the very end, as in `R[[x]]`. */
const SIGN_OF_MATHS = /\\[A-Za-z]|[=^]|\ufffc\s*$/;

/** Teach a parser the maths within a paragraph. `fences.ts` reads a formula on lines of its own. */
export function maths(parser: MarkdownIt) {
  parser.inline.ruler.after("escape", "maths", parseInlineMaths);
  renderAs(parser, "maths", (token) => textElement(parser, "span", token, token.content));
  renderAs(parser, "maths_block", (token) => textElement(parser, "div", token, token.content));
}

/** Return whether a match of `FORMULA` has a link or a tag and no sign of maths, as the words between two prices may. */
export function isProse([, display, inline = ""]: RegExpExecArray): boolean {
  const text = display ?? inline;
  const rest = text.replace(LINK_OR_TAG, PLACEHOLDER);
  return rest !== text && !SIGN_OF_MATHS.test(rest);
}

/** Consume a formula at the parser's position, and return whether there was one. If `silent`, no token is made. */
function parseInlineMaths(state: StateInline, silent: boolean): boolean {
  const match = matchHere(state, FORMULA);
  if (!match || isProse(match)) return false;
  const [, display, inline = ""] = match;
  if (!silent) {
    const token = state.push("maths", "", 0);
    token.attrSet("class", display ? "maths display" : "maths");
    token.content = display ?? inline;
  }
  state.pos += match[0].length;
  return true;
}

/** Formulas and comments that may have several paragraphs. The server's `text/link_parser.py` has the same rules. */

import type { MarkdownIt, StateBlock } from "markdown-it";
import { envOf, INTERRUPTS, lineText } from "./rules";

/** The mark that opens a formula or a comment, where it is in its line, and the mark that closes it. */
export type Opening = { mark: string; index: number; closing: string };

export const MATHS_FENCE = "$$";
/** The marks that open, each with the one that closes it. */
export const FENCES: Record<string, string> = { [MATHS_FENCE]: MATHS_FENCE, "%%": "%%", "<!--": "-->" };

/** Matches a mark that starts its line, or a comment's that ends it. Any other reaches only through its paragraph. */
const OPENING_MARK = /^(?:\$\$|%%|<!--)|(?<=\s)%%(?=\s*$)/;
const CODE_SPAN = /`[^`\n]*`/g;
const LOOK_BACK = 5000;

/** Teach a parser formulas and comments on lines of their own. One that is never closed stays text. */
export function fences(parser: MarkdownIt) {
  parser.block.ruler.after("heading", "fenced", parseFenced, INTERRUPTS);
}

/** Return what a line opens, or null. A mark opens nothing if it closes one from earlier in its paragraph. */
export function openingOn(line: string, earlierLines: string): Opening | null {
  const match = OPENING_MARK.exec(line);
  if (!match) return null;
  const [mark] = match;
  const closing = FENCES[mark] ?? mark;
  const earlier = (earlierLines.slice(-LOOK_BACK) + line.slice(0, match.index)).replace(CODE_SPAN, "");
  const earlierMarks = earlier.split(mark).length - 1;
  if (mark === closing && earlierMarks % 2 === 1) return null;
  return { mark, index: match.index, closing };
}

/** Consume a formula or a comment, and return whether there was one. If `silent`, no token is made. */
function parseFenced(state: StateBlock, startLine: number, endLine: number, silent: boolean): boolean {
  const firstLine = lineText(state, startLine);
  const opening = openingOn(firstLine, state.src.slice(state.bMarks[state.line], state.bMarks[startLine]));
  const isMaths = opening?.mark === MATHS_FENCE;
  if (!opening || !(isMaths || envOf(state).isNote)) return false;
  const lines = linesUpToClosing(state, startLine, endLine, opening);
  if (!lines) return false;
  const text = lines.join("\n");
  const end = text.indexOf(opening.closing);
  const after = text.slice(end + opening.closing.length).trim();
  if (after && (isMaths || lines.length === 1)) return false;
  if (silent) return true;

  state.line = startLine + lines.length;
  const map: [number, number] = [startLine, state.line];
  if (isMaths) {
    pushFormula(state, text.slice(0, end), map);
  } else {
    pushWordsBesideComment(state, `${firstLine.slice(0, opening.index)}${after}`.trim(), map);
  }
  return true;
}

/** Return what follows an opening mark as far as the line that closes it, or null if its quote or item ends sooner. */
function linesUpToClosing(state: StateBlock, startLine: number, endLine: number, opening: Opening): string[] | null {
  if (!state.src.includes(opening.closing, state.bMarks[startLine])) return null;
  const indent = Math.min(state.blkIndent, state.sCount[startLine] ?? 0);
  const lines = [lineText(state, startLine).slice(opening.index + opening.mark.length)];
  for (let line = startLine + 1; !lines.at(-1)?.includes(opening.closing); line++) {
    const hasLeftItem = !state.isEmpty(line) && (state.sCount[line] ?? 0) < indent;
    if (line >= endLine || hasLeftItem) return null;
    lines.push(lineText(state, line));
  }
  return lines;
}

function pushFormula(state: StateBlock, formula: string, map: [number, number]) {
  const token = state.push("maths_block", "", 0);
  token.attrSet("class", "maths display");
  token.content = formula.trim();
  token.map = map;
}

/** Make a paragraph of the words that share a comment's first and last lines, if there are any. */
function pushWordsBesideComment(state: StateBlock, words: string, map: [number, number]) {
  if (!words) {
    state.push("comment", "", 0).map = map;
    return;
  }
  state.push("paragraph_open", "p", 1).map = map;
  const inline = state.push("inline", "", 0);
  inline.content = words;
  inline.children = [];
  state.push("paragraph_close", "p", -1);
}

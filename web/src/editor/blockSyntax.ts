/** The blocks that a note adds to the editor's Markdown: front matter, formulas, comments and Logseq's lists. */

import { countColumn } from "@codemirror/state";
import type { Input } from "@lezer/common";
import type { BlockContext, Element, Line, MarkdownConfig } from "@lezer/markdown";
import { frontMatterOf } from "../markdown/frontMatter";
import { DEEPEST_NESTING } from "../markdown/parser";
import { MATHS_FENCE, type Opening, openingOn } from "../markdown/syntax/fences";

/** How many characters ahead the end of front matter, a formula or a comment is looked for. */
export const LOOK_AHEAD = 20_000;

const LOOK_BACK = 1000;
const CODE_INDENT = 4;
const ENDS_IN_HEADING = /(?:^|\n)#{1,6} .*\n\s*$/;
const QUOTE_MARKS_AND_INDENT = /^[ \t>]*/;

/** The extension of the parser with these blocks. */
export const noteBlocks: MarkdownConfig = {
  defineNodes: [
    { name: "FrontMatter", block: true },
    { name: "MathsBlock", block: true },
    { name: "Outline", block: true, composite: (_context, line) => skipOutlineIndent(line) },
  ],
  parseBlock: [
    { name: "TooDeep", parse: parseTooDeep, before: "LinkReference" },
    { name: "FrontMatter", parse: parseFrontMatter, before: "LinkReference" },
    { name: "Outline", parse: startOutline, before: "IndentedCode" },
    {
      name: "Fenced",
      parse: parseFenced,
      endLeaf: (context, line, leaf) => fencedAt(context, line, leaf.content) !== null,
      after: "ATXHeading",
    },
  ],
};

/** Take the rest of a line for plain words if it is nested so deeply that walking its tree would overflow the stack. */
function parseTooDeep(context: BlockContext, line: Line): boolean {
  if (context.depth <= DEEPEST_NESTING) return false;
  const words = context.elt("Paragraph", context.lineStart + line.pos, context.lineStart + line.text.length);
  context.nextLine();
  context.addElement(words);
  return true;
}

/** Consume the front matter at the start of a text, and return whether there was any. */
function parseFrontMatter(context: BlockContext): boolean {
  if (context.lineStart > 0 || context.depth > 1) return false;
  const { length } = frontMatterOf(read(context, 0, LOOK_AHEAD));
  if (length === 0) return false;
  skipLinesUpTo(context, length);
  context.addElement(context.elt("FrontMatter", 0, length));
  return true;
}

/** Start the list that Logseq indents under a heading, which would otherwise be taken for code. */
function startOutline(context: BlockContext, line: Line): null | false {
  if (context.depth > 1 || line.indent !== CODE_INDENT || !line.text.startsWith("- ", line.pos)) return false;
  if (!ENDS_IN_HEADING.test(read(context, context.lineStart - LOOK_BACK, context.lineStart))) return false;
  context.startComposite("Outline", 0);
  line.moveBaseColumn(CODE_INDENT);
  return null;
}

/** Pass over the indent of a line in such a list, and return whether the list goes on. */
function skipOutlineIndent(line: Line): boolean {
  if (line.indent < CODE_INDENT && line.pos < line.text.length) return false;
  line.moveBaseColumn(CODE_INDENT);
  return true;
}

/** Consume a formula or a comment of several lines, and return whether there was one. */
function parseFenced(context: BlockContext, line: Line): boolean {
  const fenced = fencedAt(context, line, "");
  if (!fenced) return false;
  const { opening, closedAt, end } = fenced;
  const start = context.lineStart + line.pos;
  const quoteMarks: Element[] = [];
  skipLinesUpTo(context, end, () => quoteMarks.push(...line.markers));
  if (opening.mark === MATHS_FENCE) {
    context.addElement(context.elt("MathsBlock", start, end, quoteMarks));
    return true;
  }
  const openedAt = start + opening.index;
  const before = context.parser.parseInline(read(context, start, openedAt), start);
  const after = context.parser.parseInline(read(context, closedAt, end), closedAt);
  const comment = context.elt("NoteComment", openedAt, closedAt, quoteMarks);
  context.addElement(context.elt("Paragraph", start, end, [...before, comment, ...after]));
  return true;
}

/** A formula or a comment of several lines. `closedAt` is where its closing mark ends, and `end` where that line does. */
type Fenced = { opening: Opening; closedAt: number; end: number };

/** Return what a line opens, if a later line of the same quote or item closes it. */
function fencedAt(context: BlockContext, line: Line, earlierLines: string): Fenced | null {
  const text = line.text.slice(line.pos);
  const opening = openingOn(text, earlierLines);
  if (!opening || text.includes(opening.closing, opening.index + opening.mark.length)) return null;

  const lineEnd = context.lineStart + line.text.length;
  const ahead = read(context, lineEnd, lineEnd + LOOK_AHEAD);
  const closing = ahead.indexOf(opening.closing);
  if (closing < 0) return null;
  const laterLines = ahead.slice(0, closing + opening.closing.length).split("\n");
  if (!laterLines.slice(1).every((later) => staysInside(line, later))) return null;

  const closedAt = lineEnd + closing + opening.closing.length;
  const [after = ""] = ahead.slice(closedAt - lineEnd).split("\n", 1);
  if (opening.mark === MATHS_FENCE && after.trim()) return null;
  return { opening, closedAt, end: closedAt + after.length };
}

/** Return whether a later line is in the quotes and the list's item that a line is in. */
function staysInside(line: Line, later: string): boolean {
  const [margin = ""] = QUOTE_MARKS_AND_INDENT.exec(later) ?? [];
  if (quotesIn(margin) < quotesIn(line.text.slice(0, line.pos))) return false;
  const width = countColumn(margin, CODE_INDENT);
  return margin === later || width >= Math.min(line.baseIndent, line.indent);
}

function quotesIn(margin: string): number {
  return margin.split(">").length - 1;
}

/** Go on to the line after the one that ends at a position, and call `onLine` at each on the way there. */
function skipLinesUpTo(context: BlockContext, end: number, onLine?: () => void) {
  while (context.nextLine() && context.lineStart < end) onLine?.();
}

/** Return a stretch of the text. The parser's types leave out its input, as its own rules never look far ahead. */
function read(context: BlockContext, from: number, to: number): string {
  const { input } = context as BlockContext & { input: Input };
  return input.read(Math.max(from, 0), Math.min(to, input.length));
}

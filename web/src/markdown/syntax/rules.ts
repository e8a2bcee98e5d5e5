/** What the rules of the syntax share: what they know of the text, and small steps of parsing. */

import type { Env, MarkdownIt, RendererRule, StateBlock, StateInline, Token } from "markdown-it";

/** What the rules know of the whole text while they read one of its blocks. */
export type TextEnv = Env & {
  /** Whether it belongs to an item. Only then does it have tags and comments. */
  isNote: boolean;
  /** The labels of the footnotes that it defines. */
  definedFootnotes: Set<string>;
  /** Each footnote's number, by its label. An inline footnote's label is `^` and its text. */
  footnoteNumbers: Map<string, number>;
};

const END_OF_LINE = /[ \t]*$/my;

/** The option of a block's rule that lets it start without a blank line before it. */
export const INTERRUPTS = { alt: ["paragraph", "reference", "blockquote", "list"] };

/** Return what is known of a text before it is read. */
export function newEnv(isNote: boolean): TextEnv {
  return { isNote, definedFootnotes: new Set(), footnoteNumbers: new Map() };
}

/** Return what is known of the text that a parser is reading. */
export function envOf(state: { env: Env }): TextEnv {
  return state.env as TextEnv;
}

/** Return the match of a sticky pattern at the parser's position, or null. */
export function matchHere(state: StateInline, pattern: RegExp): RegExpExecArray | null {
  pattern.lastIndex = state.pos;
  const match = pattern.exec(state.src);
  if (!match || state.pos + match[0].length > state.posMax) return null;
  return match;
}

/** Return a line's text, without its indentation or the marks of the quotes that it is in. */
export function lineText(state: StateBlock, line: number): string {
  const start = (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
  return state.src.slice(start, state.eMarks[line]);
}

/** Return how much further a line is indented than the block that is being read. */
export function extraIndent(state: StateBlock, line: number): number {
  return (state.sCount[line] ?? 0) - state.blkIndent;
}

type Fenced = { content: string; nextLine: number };

/** Read the lines from one that starts with `opening` to the first with `closing`, which must end that line. */
export function readFenced(
  state: StateBlock,
  startLine: number,
  endLine: number,
  [opening, closing]: [string, string],
): Fenced | null {
  const firstLine = lineText(state, startLine);
  if (!firstLine.startsWith(opening)) return null;
  const start = (state.eMarks[startLine] ?? 0) - firstLine.length + opening.length;
  const end = state.src.indexOf(closing, start);
  END_OF_LINE.lastIndex = end + closing.length;
  if (end < 0 || !END_OF_LINE.test(state.src)) return null;

  const lines = [firstLine.slice(opening.length)];
  let line = startLine;
  while ((state.eMarks[line] ?? end) < end) {
    line++;
    const hasLeftList = !state.isEmpty(line) && extraIndent(state, line) < 0;
    if (line >= endLine || hasLeftList) return null;
    lines.push(lineText(state, line));
  }
  return { content: lines.join("\n").trimEnd().slice(0, -closing.length), nextLine: line + 1 };
}

/** Say how the tokens of one type become HTML. */
export function renderAs(parser: MarkdownIt, type: string, toHtml: (token: Token) => string) {
  const rule: RendererRule = (tokens, index) => {
    const token = tokens[index];
    return token ? toHtml(token) : "";
  };
  parser.renderer.rules[type] = rule;
}

/** Return the HTML of an element that holds only text. */
export function textElement(parser: MarkdownIt, tag: string, token: Token, text: string): string {
  return `<${tag}${parser.renderer.renderAttrs(token)}>${parser.utils.escapeHtml(text)}</${tag}>`;
}

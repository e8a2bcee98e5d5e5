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
  /** Whether it is a piece of a longer text, which may have the footnotes that it does not define. */
  hasOuterFootnotes?: boolean;
};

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

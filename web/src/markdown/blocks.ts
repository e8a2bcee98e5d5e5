/** Dividing a text into blocks, each of which is rendered by itself. */

import type { Token } from "markdown-it";
import type { LineRange } from "../navigation/urls";
import { frontMatterOf, withoutFrontMatter } from "./frontMatter";
import { withoutIndent } from "./indentation";
import { parser } from "./parser";
import { footnoteNumber, IN_PLACE, mayHaveFootnote } from "./syntax/footnotes";
import { newEnv, type TextEnv } from "./syntax/rules";
import { withBarsInLinksEscaped } from "./syntax/wikiLinks";

/** A paragraph, a list, a table or the like, which lies within no other. */
export type Block = {
  kind: "markdown" | "properties" | "footnote" | "footnoteInPlace";
  source: string;
  lines: LineRange;
  /** A footnote's own number, or the numbers of those that any other block refers to. */
  footnotes: number[];
  /** The number of its first item, if it is a later stretch of a numbered list. */
  firstNumber?: number;
};

/** A text's blocks, and what rendering any of them needs to know of the others. */
export type DividedText = { blocks: Block[]; env: TextEnv };

/** A longer list is divided, so that a note which is one list need not be rendered all at once. */
const MOST_LINES_OF_LIST = 200;

/** Return the tokens of a text's blocks, whose words are not parsed yet. This is quick even for a long text. */
export function blockTokens(text: string, env: TextEnv): Token[] {
  const tokens: Token[] = [];
  parser.block.parse(withPlainLineEnds(text), parser, env, tokens);
  return tokens;
}

/** Divide a text into its properties, its blocks and its footnotes, in the order in which they are shown. */
export function divide(text: string, isNote: boolean, hasFrontMatter: boolean): DividedText {
  const env = newEnv(isNote);
  const frontMatter = hasFrontMatter ? frontMatterOf(text) : "";
  const body = withPlainLineEnds(frontMatter ? withoutFrontMatter(text) : text);
  const tokens = blockTokens(body, env);
  const blocks = bodyBlocks(tokens, linesToRender(body, tokens), env);
  const footnotes = footnoteBlocks(tokens, env);
  if (frontMatter) {
    const lines = { first: 1, last: frontMatter.split("\n").length };
    blocks.unshift({ kind: "properties", source: frontMatter, lines, footnotes: [] });
  }
  return { blocks: [...blocks, ...footnotes], env };
}

/** Return the lines that a token covers. */
export function linesOfToken(token: Token): LineRange {
  const [start, end] = token.map ?? [0, 0];
  return { first: start + 1, last: end };
}

/** Return a text whose lines end only in `\n`, and keep their numbers. */
function withPlainLineEnds(text: string): string {
  return text.replaceAll("\r\n", "\n").replaceAll("\r", " ");
}

/** Return a text's lines, mended where the parser would not read them as Obsidian or Logseq does. */
function linesToRender(body: string, tokens: Token[]): string[] {
  const lines = body.split("\n");
  for (const [index, token] of tokens.entries()) {
    const isTable = token.type === "table_open";
    if (!token.map || !(isTable || isListUnderHeading(token, tokens[index - 1]))) continue;
    const [start, end] = token.map;
    const text = lines.slice(start, end).join("\n");
    const mended = isTable ? withBarsInLinksEscaped(text) : withoutIndent(text);
    for (const [offset, line] of mended.split("\n").entries()) lines[start + offset] = line;
  }
  return lines;
}

/** Return whether what was taken for code is a list that Logseq has indented under a heading. */
function isListUnderHeading(token: Token, previous?: Token): boolean {
  if (token.type !== "code_block" || token.level > 0) return false;
  return previous?.type === "heading_close" && token.content.startsWith("- ");
}

/** Return the blocks of a text's body, and number its footnotes. */
function bodyBlocks(tokens: Token[], textLines: string[], env: TextEnv): Block[] {
  const blocks: Block[] = [];
  const itemNumbers = numbersOfItems(tokens);
  for (const token of tokens) {
    const current = blocks.at(-1);
    if (startsBlock(token, current)) {
      const lines = linesOfToken(token);
      if (current && current.lines.last >= lines.first) {
        lines.last = current.lines.last;
        current.lines.last = lines.first - 1;
      }
      blocks.push({ kind: "markdown", source: "", lines, footnotes: [], firstNumber: itemNumbers.get(token) });
    } else if (token.type === "inline") {
      current?.footnotes.push(...numberFootnotesIn(token.content, env));
    }
  }
  for (const block of blocks) {
    block.source = textLines.slice(block.lines.first - 1, block.lines.last).join("\n");
  }
  return blocks;
}

/** Return the number that each item of an outermost numbered list shows, whichever is written before it. */
function numbersOfItems(tokens: Token[]): Map<Token, number> {
  const numbers = new Map<Token, number>();
  let next: number | null = null;
  for (const token of tokens) {
    if (token.level === 0) next = token.type === "ordered_list_open" ? Number(token.attrGet("start") ?? 1) : null;
    if (next === null || token.level !== 1 || token.type !== "list_item_open") continue;
    numbers.set(token, next);
    next += 1;
  }
  return numbers;
}

/** Return whether a token starts a block, or starts the next stretch of a long list. */
function startsBlock(token: Token, current: Block | undefined): boolean {
  if (!token.map || token.type === "footnote") return false;
  if (token.level === 0) return true;
  if (!current || token.level > 1 || token.type !== "list_item_open") return false;
  return linesOfToken(token).first - current.lines.first >= MOST_LINES_OF_LIST;
}

/** Give the footnotes that some words refer to their numbers, if they have none yet, and return those. */
function numberFootnotesIn(words: string, env: TextEnv): number[] {
  if (!mayHaveFootnote(words)) return [];
  const tokens = parser.parseInline(words, env)[0]?.children ?? [];
  return tokens.filter((token) => token.type === "footnote_mark").map((token) => Number(token.info));
}

/** Return a block for each footnote, by their numbers. Those that nothing refers to come last. */
function footnoteBlocks(tokens: Token[], env: TextEnv): Block[] {
  const blocks: Block[] = [];
  for (const token of tokens) {
    if (token.type !== "footnote") continue;
    const footnotes = [footnoteNumber(env, token.info)];
    numberFootnotesIn(token.content, env);
    blocks.push({ kind: "footnote", source: token.content, lines: linesOfToken(token), footnotes });
  }
  for (const [label, number] of env.footnoteNumbers) {
    if (!label.startsWith(IN_PLACE)) continue;
    const source = label.slice(IN_PLACE.length);
    blocks.push({ kind: "footnoteInPlace", source, lines: { first: -1, last: -1 }, footnotes: [number] });
  }
  return blocks.sort((one, other) => (one.footnotes[0] ?? 0) - (other.footnotes[0] ?? 0));
}

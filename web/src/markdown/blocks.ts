/** Dividing a text into blocks, each of which is rendered by itself. */

import type { Token } from "markdown-it";
import type { LineRange } from "../navigation/urls";
import { frontMatterOf, withoutFrontMatter } from "./frontMatter";
import { parser } from "./parser";
import { footnoteNumber, IN_PLACE, mayHaveFootnote } from "./syntax/footnotes";
import { newEnv, type TextEnv } from "./syntax/rules";
import { withBarsInLinksEscaped } from "./syntax/wikiLinks";

/** A paragraph, a list, a table or the like, which lies within no other. */
export type Block = {
  kind: "markdown" | "properties" | "footnote";
  source: string;
  lines: LineRange;
  /** A footnote's own number, or the numbers of those that any other block refers to. */
  footnotes: number[];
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
  const blocks = bodyBlocks(tokens, body.split("\n"), env);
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

/** Return the blocks of a text's body, and number its footnotes. */
function bodyBlocks(tokens: Token[], textLines: string[], env: TextEnv): Block[] {
  const blocks: Block[] = [];
  const tables = new Set<Block>();
  for (const token of tokens) {
    const current = blocks.at(-1);
    if (startsBlock(token, current)) {
      const lines = linesOfToken(token);
      if (current && current.lines.last >= lines.first) {
        lines.last = current.lines.last;
        current.lines.last = lines.first - 1;
      }
      const block: Block = { kind: "markdown", source: "", lines, footnotes: [] };
      blocks.push(block);
      if (token.type === "table_open") tables.add(block);
    } else if (token.type === "inline") {
      current?.footnotes.push(...footnotesIn(token.content, env));
    }
  }
  for (const block of blocks) {
    const source = textLines.slice(block.lines.first - 1, block.lines.last).join("\n");
    block.source = tables.has(block) ? withBarsInLinksEscaped(source) : source;
  }
  return blocks;
}

/** Return whether a token starts a block, or starts the next stretch of a long list. */
function startsBlock(token: Token, current: Block | undefined): boolean {
  if (!token.map || token.type === "footnote") return false;
  if (token.level === 0) return true;
  if (!current || token.level > 1 || token.type !== "list_item_open") return false;
  return linesOfToken(token).first - current.lines.first >= MOST_LINES_OF_LIST;
}

/** Return the numbers of the footnotes that some words refer to. */
function footnotesIn(words: string, env: TextEnv): number[] {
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
    footnotesIn(token.content, env);
    blocks.push({ kind: "footnote", source: token.content, lines: linesOfToken(token), footnotes });
  }
  for (const [label, number] of env.footnoteNumbers) {
    if (!label.startsWith(IN_PLACE)) continue;
    const source = label.slice(IN_PLACE.length);
    blocks.push({ kind: "footnote", source, lines: { first: -1, last: -1 }, footnotes: [number] });
  }
  return blocks.sort((one, other) => (one.footnotes[0] ?? 0) - (other.footnotes[0] ?? 0));
}

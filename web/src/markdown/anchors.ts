/** The places in a note that a link can name: its headings, and the blocks that end in `^id`. */

import type { Token } from "markdown-it";
import { linesInAnchor } from "../navigation/linkTarget";
import type { LineRange } from "../navigation/urls";
import { blockTokens, linesOfToken } from "./blocks";
import { withoutFrontMatter } from "./frontMatter";
import { parser } from "./parser";
import { BLOCK_ID } from "./syntax/blockIds";
import { newEnv } from "./syntax/rules";

/** A heading. `text` is without its markup, `anchor` names it and no other, and `line` counts from 1. */
export type Heading = { level: number; text: string; anchor: string; line: number };
/** A block that ends in `^id`. `id` is without the `^`. */
export type NamedBlock = { id: string; text: string; lines: LineRange };

type Anchors = { headings: Heading[]; blocks: NamedBlock[] };

const MARKUP = /[^\p{L}\p{N} ,.:'?-]/u;
const NOT_LETTER_OR_DIGIT = /[^\p{L}\p{N}]/gu;

/** The text that was last asked about, since its outline and its links ask about the same. */
let latest: { text: string; anchors: Anchors } | undefined;

/** Return a note's headings, in their order. */
export function headingsOf(text: string): Heading[] {
  return anchorsOf(text).headings;
}

/** Return the blocks of a note that have an id. */
export function blockIdsOf(text: string): NamedBlock[] {
  return anchorsOf(text).blocks;
}

/** Return the lines that an anchor names: a heading's, a `^block`'s, or else those of `L10-L20`. Null if none. */
export function linesOfAnchor(text: string, anchor: string): LineRange | null {
  if (anchor.startsWith("^")) {
    const id = anchor.slice(1).toLowerCase();
    return blockIdsOf(text).find((block) => block.id.toLowerCase() === id)?.lines ?? null;
  }
  const heading = findHeading(headingsOf(text), anchor);
  return heading ? { first: heading.line, last: heading.line } : linesInAnchor(anchor);
}

/** Return the lines of the block that an anchor names, or of the heading with all that is under it. */
export function sectionOfAnchor(text: string, anchor: string): LineRange | null {
  if (anchor.startsWith("^")) return linesOfAnchor(text, anchor);
  const headings = headingsOf(text);
  const heading = findHeading(headings, anchor);
  if (!heading) return linesInAnchor(anchor);
  const next = headings.find((other) => other.line > heading.line && other.level <= heading.level);
  return { first: heading.line, last: next ? next.line - 1 : text.split("\n").length };
}

/** Return the heading that an anchor names. `Care#Watering` names the first "Watering" after "Care". */
function findHeading(headings: Heading[], anchor: string): Heading | undefined {
  const whole = headingNamed(headings, anchor);
  if (whole || !anchor.includes("#")) return whole;
  let found: Heading | undefined;
  for (const name of anchor.split("#")) {
    const after = found?.line ?? 0;
    const later = headings.filter((heading) => heading.line > after);
    found = headingNamed(later, name);
    if (!found) break;
  }
  return found;
}

/** Return the heading with a name, or else with its letters and digits, as in GitHub's `#getting-started`. */
function headingNamed(headings: Heading[], name: string): Heading | undefined {
  const exact = headings.find((heading) => heading.anchor === name);
  const letters = lettersOf(name);
  if (exact || !letters) return exact;
  return (
    headings.find((heading) => lettersOf(heading.text) === letters) ??
    headings.find((heading) => lettersOf(heading.anchor) === letters)
  );
}

/** Return a text's letters and digits, in lower case. */
function lettersOf(text: string): string {
  return text.normalize().toLowerCase().replace(NOT_LETTER_OR_DIGIT, "");
}

/** Return a note's headings and named blocks. */
function anchorsOf(text: string): Anchors {
  if (latest?.text !== text) {
    const tokens = blockTokens(withoutFrontMatter(text), newEnv(true));
    latest = { text, anchors: { headings: headingsIn(tokens), blocks: namedBlocksIn(tokens) } };
  }
  return latest.anchors;
}

/** Return the headings among some tokens. The second with the same text gets `-1` after its anchor, as on GitHub. */
function headingsIn(tokens: Token[]): Heading[] {
  const headings: Heading[] = [];
  const counts = new Map<string, number>();
  const taken = new Set<string>();
  for (const [index, token] of tokens.entries()) {
    if (token.type !== "heading_open") continue;
    const text = withoutMarkup(tokens[index + 1]?.content ?? "");
    if (!text) continue;
    let count = counts.get(text) ?? 0;
    let anchor = text;
    while (taken.has(anchor)) {
      count += 1;
      anchor = `${text}-${count}`;
    }
    counts.set(text, count);
    taken.add(anchor);
    headings.push({ level: Number(token.tag.slice(1)), text, anchor, line: linesOfToken(token).first });
  }
  return headings;
}

/** Return the blocks that end in an id. */
function namedBlocksIn(tokens: Token[]): NamedBlock[] {
  const blocks: NamedBlock[] = [];
  let outermost: Token | undefined;
  let previous: Token | undefined;
  for (const [index, token] of tokens.entries()) {
    if (token.level === 0 && token.map) {
      previous = outermost;
      outermost = token;
    }
    const match = token.type === "inline" ? BLOCK_ID.exec(token.content) : null;
    if (!match) continue;
    const text = token.content.slice(0, match.index).trimEnd();
    const named = namedToken(text, tokens[index - 2], outermost, previous);
    if (named) blocks.push({ id: match[1] ?? "", text, lines: linesOfToken(named) });
  }
  return blocks;
}

/** Return what an id after some words names: their item of a list, their whole block, or without words the last. */
function namedToken(words: string, parent?: Token, outermost?: Token, previous?: Token): Token | undefined {
  if (parent?.type === "list_item_open") return parent;
  if (!words && outermost?.type === "paragraph_open") return previous;
  return outermost;
}

/** Return the words that some inline Markdown shows. */
function withoutMarkup(markdown: string): string {
  if (!MARKUP.test(markdown)) return markdown;
  const tokens = parser.parseInline(markdown.replace(BLOCK_ID, ""), newEnv(true))[0]?.children ?? [];
  const words = tokens.filter((token) => token.type !== "paired_tag").map((token) => token.content);
  return words.join("").trim();
}

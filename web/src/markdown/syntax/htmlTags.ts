/** The few HTML tags that are obeyed. They only style words, and take no attributes. All other HTML stays text. */

import type { MarkdownIt, StateCore, StateInline, Token } from "markdown-it";
import { matchHere, renderAs } from "./rules";

const LINE_BREAK = /<br ?\/?>/iy;
const PAIRED_TAG = /<\/?(b|del|em|i|ins|kbd|mark|s|small|strong|sub|sup|u)>/iy;

/** Teach a parser the harmless tags. One without its partner in the same paragraph stays text. */
export function htmlTags(parser: MarkdownIt) {
  parser.inline.ruler.before("autolink", "html_tag", parseTag);
  parser.core.ruler.after("inline", "html_pairs", pairTags);
  renderAs(parser, "lone_tag", (token) => parser.utils.escapeHtml(token.content));
  renderAs(parser, "paired_tag", (token) => token.content);
}

/** Consume a harmless tag at the parser's position, and return whether there was one. If `silent`, no token is made. */
function parseTag(state: StateInline, silent: boolean): boolean {
  const lineBreak = matchHere(state, LINE_BREAK);
  const match = lineBreak ?? matchHere(state, PAIRED_TAG);
  if (!match) return false;
  if (!silent) {
    const token = state.push(lineBreak ? "hardbreak" : "lone_tag", "", 0);
    token.content = match[0];
    token.info = match[1]?.toLowerCase() ?? "";
  }
  state.pos += match[0].length;
  return true;
}

/** Mark the tags that open and close in order. */
function pairTags(state: StateCore) {
  for (const block of state.tokens) {
    const opened: Token[] = [];
    const tags = block.children?.filter((token) => token.type === "lone_tag") ?? [];
    for (const tag of tags) {
      const opening = opened.at(-1);
      if (!tag.content.startsWith("</")) {
        opened.push(tag);
      } else if (opening?.info === tag.info) {
        opened.pop();
        opening.type = "paired_tag";
        tag.type = "paired_tag";
      }
    }
  }
}

/** Wiki-links, and what is embedded with `![[name]]` or `![label](path)`. */

import MarkdownItParser, { type MarkdownIt, type StateInline, type Token } from "markdown-it";
import { targetOfAddress } from "../../navigation/linkTarget";
import { isWebUrl, itemUrl } from "../../navigation/urls";
import { matchHere, renderAs, textElement } from "./rules";

/**
 * Matches `[[target]]` or `[[target|label]]`, perhaps after a `!`. Its groups are the target and the label.
 *
 * The bar may have a backslash before it, as it must in a table. A template's `[[{{title}}]]` is no link, and
 * `[[1]](https://example.org)` is a link of another kind.
 */
export const WIKI_LINK =
  /!?\[\[(?![^[\]|#\n]{0,1000}\{\{)([^[\]|\n]{1,1000}?)(?:\\?\|([^[\]\n]{0,1000}))?\]\](?!\(https?:)/g;

const WIKI_LINK_HERE = new RegExp(WIKI_LINK.source, "y");
const WHOLE_WIKI_LINK = new RegExp(`^${WIKI_LINK.source}`);
const { unescapeAll } = new MarkdownItParser("zero").utils;
/** Matches the size that ends a picture's label, as in `A heron|300` or `300x200`. */
export const PICTURE_SIZE = /(?:^|\|) ?(\d{1,4})(?:x(\d{1,4}))?$/;

/** Teach a parser wiki-links and embeds. An embed shows its name until `Embed.ts` fills it. */
export function wikiLinks(parser: MarkdownIt) {
  parser.inline.ruler.before("link", "wiki", parseWikiLink);
  renderAs(parser, "wiki", (token) => textElement(parser, "a", token, token.content));
  renderAs(parser, "embed", (token) => textElement(parser, "span", token, token.content));
  renderAs(parser, "image", (token) => renderImage(parser, token));
}

/** Return a wiki-link's target without its entities and escapes, and its label as it is written. */
export function readWikiLink(text: string): { target: string; label: string } {
  const [, target = "", label = ""] = WHOLE_WIKI_LINK.exec(text) ?? [];
  return { target: unescapeAll(target).trim(), label };
}

/** Return a table's text with a backslash before each bar in a wiki-link, so that none ends a cell. */
export function withBarsInLinksEscaped(table: string): string {
  return table.replace(WIKI_LINK, (link) => link.replace(/\\?\|/g, "\\|"));
}

/** Return what a link shows when it has no label: `Note#Heading` becomes "Note › Heading". */
export function labelOfTarget(target: string): string {
  if (isWebUrl(target)) return target;
  return target.replace(/^#/, "").replace(/#(?=.)/g, " › ");
}

/** Consume a wiki-link at the parser's position, and return whether there was one. If `silent`, no token is made. */
function parseWikiLink(state: StateInline, silent: boolean): boolean {
  const [link = ""] = matchHere(state, WIKI_LINK_HERE) ?? [];
  if (!link) return false;
  const { target, label } = readWikiLink(link);
  if (!target) return false;
  state.pos += link.length;
  if (silent) return true;

  const isEmbed = link.startsWith("!") && !isWebUrl(target);
  const token = state.push(isEmbed ? "embed" : "wiki", "", 0);
  if (isEmbed) {
    makeEmbed(token, target, label.trim());
  } else {
    token.attrSet("href", itemUrl(target));
    token.attrSet("data-target", target);
    token.content = label.trim() || labelOfTarget(target);
  }
  return true;
}

/** Return an image's HTML. One on the web is only a link, since its address could carry what a model has read. */
function renderImage(parser: MarkdownIt, token: Token): string {
  const address = String(token.attrGet("src") ?? "");
  token.attrs = [];
  if (isWebUrl(address) || address.startsWith("mailto:")) {
    token.attrSet("href", address);
    return textElement(parser, "a", token, `Image: ${token.content.replace(PICTURE_SIZE, "") || address}`);
  }
  makeEmbed(token, targetOfAddress(address), token.content);
  return textElement(parser, "span", token, token.content);
}

/** Give a token what `Embed.ts` needs, and the text to show meanwhile. */
function makeEmbed(token: Token, target: string, label: string) {
  token.attrSet("class", "embed");
  token.attrSet("data-embed", target);
  token.attrSet("data-label", label);
  token.content = labelOfTarget(target);
}

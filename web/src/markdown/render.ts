/** Turning Markdown into elements. Any HTML in it stays text, and it loads nothing. */

import { classHighlighter, highlightCode } from "@lezer/highlight";
import DOMPurify from "dompurify";
import MarkdownIt, { type StateCore, type StateInline, type Token } from "markdown-it";
import { isWebUrl, itemUrl } from "../navigation/urls";
import { citationAttributes, dropCitationsInLinks, parseCitationKey } from "./citations";
import { findLanguage } from "./languages";

/** Matches `[[target]]` or `[[target|label]]`, perhaps after a `!`. Its groups are the target and the label. */
export const WIKI_LINK = /!?\[\[([^[\]|\n]+)(?:\|([^[\]\n]*))?\]\]/g;
/** Matches YAML front matter. It is sticky, so it matches only at `lastIndex`. */
const FRONT_MATTER = /^---[ \t]*\r?\n[\s\S]*?^(?:---|\.\.\.)[ \t]*$/my;
const STARTS_WITH_SCHEME_OR_HOST = /^\s*([\w+.-]+:|[/\\]{2})/;
/** The tokens that open a whole list or table. A citation marks its items or rows instead. */
const CONTAINER_TOKEN = /^(bullet_list|ordered_list|table|tbody|thead)_open$/;
/** Code of this many characters or more is not highlighted. */
const HIGHLIGHT_LIMIT = 50_000;

const parser = new MarkdownIt({ html: false, linkify: true, highlight: highlightCodeBlock });
const { escapeHtml } = parser.utils;
parser.linkify.set({ fuzzyLink: false });
parser.validateLink = isAllowedLink;
parser.inline.ruler.before("link", "wiki", parseWikiLink);
parser.inline.ruler.before("link", "citation", parseCitationKey);
parser.core.ruler.push("citations_in_links", dropCitationsInLinks);
parser.core.ruler.push("lines", addLineNumbers);
parser.core.ruler.push("unaligned", removeStyles);
parser.renderer.rules.wiki = renderWikiLink;
parser.renderer.rules.citation = renderCitation;
parser.renderer.rules.image = renderImageAsLink;
DOMPurify.addHook("afterSanitizeAttributes", addBrowserAttributes);

/** Return the sanitised elements for a Markdown text. Its front matter is left out. */
export function renderMarkdown(text: string): DocumentFragment | null {
  const html = parser.render(withoutFrontMatter(text));
  return DOMPurify.sanitize(html, { RETURN_DOM_FRAGMENT: true, FORBID_TAGS: ["img", "style"] });
}

/** Return a text with blank lines in place of its front matter, so that the other lines keep their numbers. */
export function withoutFrontMatter(text: string): string {
  FRONT_MATTER.lastIndex = 0;
  return text.replace(FRONT_MATTER, (frontMatter) => frontMatter.replace(/[^\n]/g, ""));
}

/** Return whether an address may become a link, as a web address, a mail address or a relative one may. */
function isAllowedLink(address: string): boolean {
  if (isWebUrl(address) || /^mailto:/i.test(address)) return true;
  return !STARTS_WITH_SCHEME_OR_HOST.test(address);
}

/** Consume a wiki-link at the parser's position, and return whether there was one. If `silent`, no token is made. */
function parseWikiLink(state: StateInline, silent: boolean): boolean {
  const nextCharacter = state.src.charAt(state.pos);
  if (nextCharacter !== "[" && nextCharacter !== "!") return false;
  const linkAtPosition = new RegExp(WIKI_LINK.source, "y");
  linkAtPosition.lastIndex = state.pos;
  const match = linkAtPosition.exec(state.src);
  if (!match) return false;
  const [wholeLink, target = "", label] = match;
  if (!silent) {
    const token = state.push("wiki", "", 0);
    token.info = target.trim();
    token.content = label || target;
  }
  state.pos += wholeLink.length;
  return true;
}

/** Return the HTML for a wiki-link's token. */
function renderWikiLink(tokens: Token[], index: number): string {
  const target = tokens[index]?.info ?? "";
  const label = tokens[index]?.content ?? "";
  return `<a href="${escapeHtml(itemUrl(target))}" data-target="${escapeHtml(target)}">${escapeHtml(label)}</a>`;
}

/** Return the HTML for a citation's key. It gets its address once the server has said where it leads. */
function renderCitation(tokens: Token[], index: number): string {
  const token = tokens[index];
  if (!token) return "";
  const attributes = Object.entries(citationAttributes(token)).map(([name, value]) => `${name}="${escapeHtml(value)}"`);
  return `<a ${attributes.join(" ")}>${escapeHtml(token.content)}</a>`;
}

/** Return a link in place of an image, since its address could carry what a model has read to anyone's server. */
function renderImageAsLink(tokens: Token[], index: number): string {
  const address = String(tokens[index]?.attrGet("src") ?? "");
  const label = `Image: ${tokens[index]?.content || address}`;
  return `<a href="${escapeHtml(address)}">${escapeHtml(label)}</a>`;
}

/** Give each block a `data-lines` attribute that says which lines of the source it shows, counted from 1. */
function addLineNumbers(state: StateCore) {
  for (const token of state.tokens) {
    if (!token.map || token.type === "inline" || CONTAINER_TOKEN.test(token.type)) continue;
    const [start, end] = token.map;
    token.attrSet("data-lines", `${start + 1}-${end}`);
  }
}

/** Remove the style attribute that an aligned column gets, which the content security policy refuses. */
function removeStyles(state: StateCore) {
  for (const token of state.tokens) {
    if (token.attrs) token.attrs = token.attrs.filter(([name]) => name !== "style");
  }
}

/** Let the keyboard scroll a code block or a table, and make a web link open in a new tab. */
function addBrowserAttributes(element: Element) {
  if (element.tagName === "PRE" || element.tagName === "TABLE") element.setAttribute("tabindex", "0");
  if (isWebUrl(element.getAttribute("href") ?? "")) {
    element.setAttribute("target", "_blank");
    element.setAttribute("rel", "noopener noreferrer");
  }
}

/** Return code as HTML, with syntax highlighting if its language is known and it is not too long. */
function highlightCodeBlock(code: string, languageName: string): string {
  const language = findLanguage(languageName);
  if (!language || code.length >= HIGHLIGHT_LIMIT) return escapeHtml(code);
  let html = "";

  function addText(text: string, classes: string) {
    const escaped = escapeHtml(text);
    html += classes ? `<span class="${classes}">${escaped}</span>` : escaped;
  }

  function addLineBreak() {
    html += "\n";
  }

  highlightCode(code, language.parser.parse(code), classHighlighter, addText, addLineBreak);
  return html;
}

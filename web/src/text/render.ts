/** Markdown to HTML. Any HTML in it stays text, and it loads nothing. */

import { classHighlighter, highlightCode } from "@lezer/highlight";
import DOMPurify from "dompurify";
import MarkdownIt from "markdown-it";
import { itemUrl } from "../router";
import { isWeb } from "../words";
import { languageOf } from "./languages";

export const WIKI_LINK = /!?\[\[([^[\]|\n]+)(?:\|([^[\]\n]*))?\]\]/g;
const FRONT_MATTER = /^---[ \t]*\r?\n[\s\S]*?^(?:---|\.\.\.)[ \t]*$/my;

const markdown = new MarkdownIt({ html: false, linkify: true, highlight: highlighted });
const { escapeHtml } = markdown.utils;
markdown.linkify.set({ fuzzyLink: false });
markdown.validateLink = (url: string) => isWeb(url) || /^mailto:/i.test(url) || !/^\s*([\w+.-]+:|[/\\]{2})/.test(url);

markdown.inline.ruler.before("link", "wiki", (state, silent) => {
  const sticky = new RegExp(WIKI_LINK.source, "y");
  sticky.lastIndex = state.pos;
  const match = "[!".includes(state.src.charAt(state.pos)) ? sticky.exec(state.src) : null;
  if (!match?.[1]) return false;
  if (!silent) {
    const token = state.push("wiki", "", 0);
    token.info = match[1].trim();
    token.content = match[2] || match[1];
  }
  state.pos += match[0].length;
  return true;
});

markdown.renderer.rules.wiki = (tokens, index) => {
  const { info = "", content = "" } = tokens[index] ?? {};
  return `<a href="${escapeHtml(itemUrl(info))}" data-target="${escapeHtml(info)}">${escapeHtml(content)}</a>`;
};

// An image becomes a link to it: its address could carry what a model has read to anyone's server.
markdown.renderer.rules.image = (tokens, index) => {
  const address = String(tokens[index]?.attrGet("src") ?? "");
  const label = `Image: ${tokens[index]?.content || address}`;
  return `<a href="${escapeHtml(address)}">${escapeHtml(label)}</a>`;
};

markdown.core.ruler.push("lines", (state) => {
  for (const token of state.tokens) {
    if (
      token.map &&
      token.type !== "inline" &&
      !/^(bullet_list|ordered_list|table|tbody|thead)_open$/.test(token.type)
    ) {
      token.attrSet("data-lines", `${token.map[0] + 1}-${token.map[1]}`);
    }
  }
});

DOMPurify.addHook("afterSanitizeAttributes", (node) => {
  if (node.tagName === "PRE" || node.tagName === "TABLE") node.setAttribute("tabindex", "0");
  if (isWeb(node.getAttribute("href") ?? "")) {
    node.setAttribute("target", "_blank");
    node.setAttribute("rel", "noopener noreferrer");
  }
});

// The content security policy refuses the style attribute that an aligned column would get.
markdown.core.ruler.push("unaligned", (state) => {
  for (const token of state.tokens) token.attrs = token.attrs?.filter(([name]) => name !== "style") ?? null;
});

export function highlighted(code: string, name: string) {
  const language = code.length < 50_000 ? languageOf(name) : null;
  if (!language) return escapeHtml(code);
  let html = "";
  const put = (text: string, classes: string) => {
    html += classes ? `<span class="${classes}">${escapeHtml(text)}</span>` : escapeHtml(text);
  };
  highlightCode(code, language.parser.parse(code), classHighlighter, put, () => put("\n", ""));
  return html;
}

/** Its lines still count. */
export function withoutFrontMatter(text: string) {
  FRONT_MATTER.lastIndex = 0;
  return text.replace(FRONT_MATTER, (front) => front.replace(/[^\n]/g, ""));
}

export function rendered(text: string) {
  const html = markdown.render(withoutFrontMatter(text));
  return DOMPurify.sanitize(html, { RETURN_DOM_FRAGMENT: true, FORBID_TAGS: ["img", "style"] });
}

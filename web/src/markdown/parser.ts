/** The parser of Markdown, with what Obsidian and Pandoc add to it. */

import MarkdownIt, { type StateCore } from "markdown-it";
import { isWebUrl } from "../navigation/urls";
import { citations } from "./citations";
import { blockIds } from "./syntax/blockIds";
import { callouts } from "./syntax/callouts";
import { fencedCode } from "./syntax/code";
import { comments } from "./syntax/comments";
import { fences } from "./syntax/fences";
import { footnotes } from "./syntax/footnotes";
import { highlights } from "./syntax/highlights";
import { htmlTags } from "./syntax/htmlTags";
import { maths } from "./syntax/maths";
import { tags } from "./syntax/tags";
import { tasks } from "./syntax/tasks";
import { wikiLinks } from "./syntax/wikiLinks";

const STARTS_WITH_SCHEME_OR_HOST = /^\s*([\w+.-]+:|[/\\]{2})/;
/** The tokens that open a whole list or table. A citation marks its items or rows instead. */
const CONTAINER_TOKEN = /^(bullet_list|ordered_list|table|tbody|thead)_open$/;
/** What is nested deeper is not parsed. Each level of a list takes two. */
export const DEEPEST_NESTING = 100;

/** The parser of a text. */
export const parser = new MarkdownIt({ html: false, linkify: true, breaks: true, maxNesting: DEEPEST_NESTING });
parser.use(wikiLinks).use(footnotes).use(citations).use(maths).use(comments).use(highlights).use(tags).use(htmlTags);
parser.use(fences).use(fencedCode).use(blockIds).use(callouts).use(tasks);
parser.core.ruler.push("lines", addLineNumbers);
parser.core.ruler.push("alignment", alignByClass);

/** The parser of a property's value, in which only links count. */
export const valueParser = new MarkdownIt("zero", { linkify: true }).enable(["link", "linkify"]).use(wikiLinks);

for (const each of [parser, valueParser]) {
  each.linkify.set({ fuzzyLink: false });
  each.validateLink = isAllowedLink;
}

/** Return whether an address may become a link, as a web address, a mail address or a relative one may. */
function isAllowedLink(address: string): boolean {
  if (isWebUrl(address) || /^mailto:/i.test(address)) return true;
  return !STARTS_WITH_SCHEME_OR_HOST.test(address);
}

/** Give each block a `data-lines` attribute that says which lines of the source it shows, counted from 1. */
function addLineNumbers(state: StateCore) {
  for (const token of state.tokens) {
    if (!token.map || token.type === "inline" || CONTAINER_TOKEN.test(token.type)) continue;
    const [start, end] = token.map;
    token.attrSet("data-lines", `${start + 1}-${end}`);
  }
}

/** Give an aligned column's cells a class such as `align-right`, as the content security policy refuses their style. */
function alignByClass(state: StateCore) {
  for (const token of state.tokens) {
    const style = token.attrGet("style");
    if (style) token.attrs = [["class", String(style).replace("text-align:", "align-")]];
  }
}

/** Turning a block of Markdown into elements. HTML in it stays text, but for a few tags, and it loads nothing. */

import DOMPurify from "dompurify";
import { isWebUrl } from "../navigation/urls";
import type { Block } from "./blocks";
import { type Property, propertiesIn } from "./frontMatter";
import { parser, valueParser } from "./parser";
import { footnoteHtml } from "./syntax/footnotes";
import type { TextEnv } from "./syntax/rules";

const TAGS_PROPERTY = /^tags?$/i;
const { escapeHtml } = parser.utils;

DOMPurify.addHook("afterSanitizeAttributes", addBrowserAttributes);

/** Return a block's HTML. Its `data-lines` count from its own first line. */
export function blockHtml(block: Block, env: TextEnv): string {
  if (block.kind === "properties") return propertiesHtml(block);
  const [number = 0] = block.footnotes;
  if (block.kind === "footnoteInPlace") return footnoteHtml(number, `<p>${parser.renderInline(block.source, env)}</p>`);
  const html = parser.render(block.source, env);
  if (block.kind === "footnote") return footnoteHtml(number, html);
  if (block.firstNumber !== undefined) return html.replace(/^<ol[^>]*>/, `<ol start="${block.firstNumber}">`);
  return html;
}

/** Return the sanitised elements for some HTML. */
export function elementsOf(html: string): HTMLElement[] {
  const fragment = DOMPurify.sanitize(html, { RETURN_DOM_FRAGMENT: true, FORBID_TAGS: ["img", "style"] });
  return [...(fragment?.children ?? [])] as HTMLElement[];
}

/** Return the HTML for a note's front matter, as a list of properties that can be folded away. */
function propertiesHtml(block: Block): string {
  const rows = propertiesIn(block.source).map(propertyHtml);
  if (rows.length === 0) return "";
  const attributes = `class="properties" data-lines="1-${block.lines.last}" open`;
  return `<details ${attributes}><summary>Properties</summary><dl>${rows.join("")}</dl></details>`;
}

/** Return the HTML for one property. */
function propertyHtml({ name, values }: Property): string {
  const shown = TAGS_PROPERTY.test(name) ? values.flatMap(tagsHtml) : values.map(valueHtml);
  return `<dt>${escapeHtml(name)}</dt><dd>${shown.join(" ")}</dd>`;
}

/** Return the HTML for a property's value, with its links. */
function valueHtml(value: string): string {
  return `<span>${valueParser.renderInline(value)}</span>`;
}

/** Return the HTML for each tag in a value of the property `tags`. */
function tagsHtml(value: string): string[] {
  if (/\[\[|\{\{/.test(value)) return [valueHtml(value)];
  const names = (value.match(/[^\s,#]+/g) ?? []).map(escapeHtml);
  return names.map((name) => `<a data-tag="${name}">#${name}</a>`);
}

/** Let the keyboard scroll what may be too wide, and make a web link open in a new tab. */
function addBrowserAttributes(element: Element) {
  if (element.matches("pre, table, .maths.display, .diagram")) element.setAttribute("tabindex", "0");
  if (isWebUrl(element.getAttribute("href") ?? "")) {
    element.setAttribute("target", "_blank");
    element.setAttribute("rel", "noopener noreferrer");
  }
}

/** Fenced blocks: highlighted code, and the source of diagrams. */

import { classHighlighter, highlightCode } from "@lezer/highlight";
import type { MarkdownIt, StateCore } from "markdown-it";
import { findLanguage } from "../languages";
import { renderAs } from "./rules";

/** Code of this many characters or more is not highlighted. */
const HIGHLIGHT_LIMIT = 50_000;

/** Teach a parser to highlight code. A diagram shows its source until `diagrams.ts` draws it. */
export function fencedCode(parser: MarkdownIt) {
  const { escapeHtml } = parser.utils;
  parser.set({ highlight: (code, languageName) => highlightedCode(code, languageName, escapeHtml) });
  parser.core.ruler.after("block", "diagrams", findDiagrams);
  renderAs(parser, "diagram", (token) => {
    return `<div class="diagram"${parser.renderer.renderAttrs(token)}><pre>${escapeHtml(token.content)}</pre></div>`;
  });
}

/** Tell the blocks of Mermaid from other code. */
function findDiagrams(state: StateCore) {
  for (const token of state.tokens) {
    if (token.type === "fence" && token.info.trim().toLowerCase() === "mermaid") token.type = "diagram";
  }
}

/** Return code as highlighted HTML, or "" if its language is unknown or it is too long. */
function highlightedCode(code: string, languageName: string, escapeHtml: (text: string) => string): string {
  const language = findLanguage(languageName);
  if (!language || code.length >= HIGHLIGHT_LIMIT) return "";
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

/** Footnotes: `[^label]` with a definition `[^label]: …` elsewhere, or `^[written in place]`. */

import type { MarkdownIt, StateBlock, StateInline } from "markdown-it";
import { envOf, extraIndent, INTERRUPTS, lineText, matchHere, renderAs, type TextEnv } from "./rules";

/** Matches `[^label]`. Sticky. */
export const REFERENCE = /\[\^([^\s[\]]{1,200})\]/y;
const DEFINITION = /^\[\^([^\s[\]]{1,200})\]:[ \t]*/;
/** What the label of a footnote that is written in place starts with. Its text follows. */
export const IN_PLACE = "^";
/** How far the later paragraphs of a footnote are indented, at least. */
const BODY_INDENT = 2;

/** Teach a parser footnotes. A definition is a token `footnote`, whose `info` is its label. */
export function footnotes(parser: MarkdownIt) {
  parser.inline.ruler.before("link", "footnote_mark", parseFootnoteMark);
  parser.inline.ruler.after("footnote_mark", "outer_footnote_mark", parseOuterMark);
  parser.block.ruler.before("reference", "footnote", parseDefinition, INTERRUPTS);
  renderAs(parser, "footnote_mark", ({ info }) => {
    return `<sup><a href="#" data-to-footnote="${info}" aria-label="Footnote ${info}">[${info}]</a></sup>`;
  });
  renderAs(parser, "outer_footnote_mark", ({ info }) => {
    const label = parser.utils.escapeHtml(info);
    return `<sup><a href="#" data-outer-footnote="${label}" aria-label="Footnote ${label}">${label}</a></sup>`;
  });
  renderAs(parser, "footnote", () => "");
}

/** Return whether a text may refer to a footnote. */
export function mayHaveFootnote(text: string): boolean {
  return text.includes("[^") || text.includes("^[");
}

/** Return a footnote's number. They are numbered as they are first asked for. */
export function footnoteNumber(env: TextEnv, label: string): number {
  const number = env.footnoteNumbers.get(label) ?? env.footnoteNumbers.size + 1;
  env.footnoteNumbers.set(label, number);
  return number;
}

/** Return the HTML of a footnote at the foot of its text. */
export function footnoteHtml(number: number, bodyHtml: string): string {
  const back = `<a href="#" data-from-footnote="${number}" aria-label="Back to the text of footnote ${number}">↩︎</a>`;
  return `<ol class="footnote" start="${number}"><li>${bodyHtml} ${back}</li></ol>`;
}

/** Consume a footnote's mark at the parser's position, and return whether there was one. */
function parseFootnoteMark(state: StateInline, silent: boolean): boolean {
  const mark = readReference(state) ?? readInPlace(state);
  if (!mark) return false;
  if (!silent) state.push("footnote_mark", "", 0).info = String(footnoteNumber(envOf(state), mark.label));
  state.pos = mark.end;
  return true;
}

/** Consume the mark of a footnote that is outside the text, and return whether there was one. */
function parseOuterMark(state: StateInline, silent: boolean): boolean {
  const match = envOf(state).hasOuterFootnotes && matchHere(state, REFERENCE);
  if (!match) return false;
  if (!silent) state.push("outer_footnote_mark", "", 0).info = match[1] ?? "";
  state.pos += match[0].length;
  return true;
}

type Mark = { label: string; end: number };

/** Read `[^label]` at the parser's position, if the text defines that label. */
function readReference(state: StateInline): Mark | null {
  const match = matchHere(state, REFERENCE);
  const label = match?.[1]?.toLowerCase() ?? "";
  if (!match || !envOf(state).definedFootnotes.has(label)) return null;
  return { label, end: state.pos + match[0].length };
}

/** Read `^[some text]` at the parser's position. */
function readInPlace(state: StateInline): Mark | null {
  if (!state.src.startsWith("^[", state.pos)) return null;
  const closing = state.md.helpers.parseLinkLabel(state, state.pos + 1);
  if (closing < 0) return null;
  return { label: IN_PLACE + state.src.slice(state.pos + 2, closing), end: closing + 1 };
}

/** Consume a definition with its indented lines, and return whether there was one. If `silent`, no token is made. */
function parseDefinition(state: StateBlock, startLine: number, endLine: number, silent: boolean): boolean {
  const firstLine = lineText(state, startLine);
  const [start, label] = DEFINITION.exec(firstLine) ?? [];
  if (!start || !label) return false;
  if (silent) return true;

  const nextLine = endOfDefinition(state, startLine, endLine);
  const firstIndented = state.skipEmptyLines(startLine + 1);
  const indent = state.sCount[firstIndented] ?? 0;
  const token = state.push("footnote", "", 0);
  token.info = label.toLowerCase();
  token.content = `${firstLine.slice(start.length)}\n${state.getLines(startLine + 1, nextLine, indent, false)}`;
  token.map = [startLine, nextLine];
  envOf(state).definedFootnotes.add(token.info);
  state.line = nextLine;
  return true;
}

/** Return the line after a definition. It goes on while lines are indented, or follow it and start with a word. */
function endOfDefinition(state: StateBlock, startLine: number, endLine: number): number {
  let nextLine = startLine + 1;
  for (let line = nextLine; line < endLine; line++) {
    if (state.isEmpty(line)) continue;
    const runsOn = line === nextLine && /^\p{L}/u.test(lineText(state, line));
    if (extraIndent(state, line) < BODY_INDENT && !runsOn) break;
    nextLine = line + 1;
  }
  return nextLine;
}

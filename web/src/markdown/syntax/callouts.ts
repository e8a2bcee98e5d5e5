/** Callouts: quotes that start with a type, such as `> [!tip] A title`. A `+` or `-` after the type lets one fold. */

import type { MarkdownIt, StateCore, Token } from "markdown-it";

/** Matches what makes a quote a callout. Its groups are the type and the sign for folding. */
export const CALLOUT_MARK = /\[!([^\]|\n]{1,100})(?:\|[^\]\n]{0,100})?\]([+-]?)/;
/** Matches a callout's first line. Its last group is the title. */
const FIRST_LINE = new RegExp(`^${CALLOUT_MARK.source}(.*)\\n?`);

/** The types that look like another. Any that the style sheet does not know looks like `note`. */
const LOOKS = new Map(
  Object.entries({
    summary: "abstract",
    tldr: "abstract",
    hint: "tip",
    important: "tip",
    check: "success",
    done: "success",
    help: "question",
    faq: "question",
    caution: "warning",
    attention: "warning",
    fail: "failure",
    missing: "failure",
    error: "danger",
    cite: "quote",
  }),
);

/** Teach a parser callouts. */
export function callouts(parser: MarkdownIt) {
  parser.core.ruler.before("inline", "callouts", makeCallouts);
}

/** Turn each quote that starts with a type into a callout. */
function makeCallouts(state: StateCore) {
  const tokens: Token[] = [];
  const openQuotes: Token[] = [];
  for (const [index, token] of state.tokens.entries()) {
    tokens.push(token);
    if (token.type === "blockquote_close") token.tag = openQuotes.pop()?.tag ?? token.tag;
    if (token.type !== "blockquote_open") continue;
    openQuotes.push(token);
    tokens.push(...openCallout(state, token, state.tokens.slice(index + 1, index + 4)));
  }
  state.tokens = tokens;
}

/** If a quote's first paragraph starts with a type, make the quote a callout, and return the tokens of its title. */
function openCallout(state: StateCore, quote: Token, [paragraph, inline, paragraphEnd]: Token[]): Token[] {
  if (paragraph?.type !== "paragraph_open" || !inline || !paragraphEnd) return [];
  const [firstLine, writtenType = "", folding, title = ""] = FIRST_LINE.exec(inline.content) ?? [];
  if (!firstLine) return [];
  inline.content = inline.content.slice(firstLine.length);
  paragraph.hidden = inline.content === "";
  paragraphEnd.hidden = paragraph.hidden;

  const type = writtenType.trim().toLowerCase();
  quote.tag = folding ? "details" : "div";
  quote.attrSet("class", "callout");
  quote.attrSet("data-look", LOOKS.get(type) ?? type);
  if (folding === "+") quote.attrSet("open", "");

  const titleTag = folding ? "summary" : "div";
  const titleStart = new state.Token("callout_title_open", titleTag, 1);
  titleStart.attrSet("class", "callout-title");
  const titleText = new state.Token("inline", "", 0);
  titleText.content = title.trim() || type.charAt(0).toUpperCase() + type.slice(1);
  titleText.children = [];
  return [titleStart, titleText, new state.Token("callout_title_close", titleTag, -1)];
}

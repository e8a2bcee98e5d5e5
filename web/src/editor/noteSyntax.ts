/** The editor's grammar of a note: GitHub's Markdown, with what notes add to it. Its patterns are the renderer's. */

import { markdown } from "@codemirror/lang-markdown";
import { tags } from "@lezer/highlight";
import {
  type BlockContext,
  type Element,
  GFM,
  type InlineParser,
  type LeafBlock,
  type LeafBlockParser,
  type Line,
} from "@lezer/markdown";
import { findLanguage } from "../markdown/languages";
import { INLINE_COMMENT } from "../markdown/syntax/comments";
import { REFERENCE as FOOTNOTE_REFERENCE } from "../markdown/syntax/footnotes";
import { DISPLAY_MATHS, INLINE_MATHS } from "../markdown/syntax/maths";
import { TAG } from "../markdown/syntax/tags";
import { WIKI_LINK } from "../markdown/syntax/wikiLinks";
import { withQuickReparsing } from "./quickReparsing";

const FOOTNOTE_LABEL = /(?<=^|\n)\[\^[^\s[\]]{1,200}\]:/;
const FOOTNOTE_IN_PLACE = /\^\[[^[\]\n]{1,2000}\]/;
const BLOCK_ID = /(?<=^|\s|\]\])\^[A-Za-z0-9-]{1,100}$/;
const TAG_OF_WORDS = new RegExp(`(?!#\\d+(?![\\p{L}\\p{N}_/-]))${TAG.source}`, "u");
const MATHS_FENCE = "$$";
const FRONT_MATTER_OPENING = /^(?:---|\+\+\+)[ \t]*$/;
const FRONT_MATTER_CLOSING = /^(?:---|\+\+\+|\.\.\.)[ \t]*$/;
/** Matches a line that YAML or TOML could have. */
const PROPERTY_LINE = /^(?:$|[\s#[\]-]|[^:=]{1,200}[:=])/;

const HIGHLIGHT = { resolve: "Highlight", mark: "HighlightMark" };

const markdownSupport = markdown({
  addKeymap: false,
  codeLanguages: findLanguage,
  completeHTMLTags: false,
  extensions: [
    GFM,
    {
      // HTML is text in a note, so the Markdown inside it counts.
      remove: ["HTMLBlock", "HTMLTag"],
      defineNodes: [
        { name: "FrontMatter", block: true },
        { name: "MathsBlock", block: true },
        { name: "HighlightMark", style: tags.processingInstruction },
        { name: "NoteComment", style: tags.comment },
        { name: "BlockId", style: tags.meta },
        ...["WikiLink", "Maths", "Highlight", "Tag", "FootnoteLabel", "FootnoteReference", "FootnoteInPlace"],
      ],
      parseBlock: [
        { name: "FrontMatter", parse: parseFrontMatter, before: "LinkReference" },
        { name: "MathsBlock", parse: parseMathsBlock, endLeaf: (_context, line) => opensMaths(line) },
        // Without this, a footnote of one word would be taken for the address of a link.
        { name: "Footnote", leaf: parseFootnoteAsParagraph, before: "LinkReference" },
      ],
      parseInline: [
        byPattern("WikiLink", "[!", WIKI_LINK),
        byPattern("FootnoteLabel", "[", FOOTNOTE_LABEL),
        byPattern("FootnoteReference", "[", FOOTNOTE_REFERENCE),
        byPattern("FootnoteInPlace", "^", FOOTNOTE_IN_PLACE),
        byPattern("BlockId", "^", BLOCK_ID),
        byPattern("Maths", "$", new RegExp(`${DISPLAY_MATHS.source}|${INLINE_MATHS.source}`, "s")),
        byPattern("NoteComment", "%<", INLINE_COMMENT),
        byPattern("Tag", "#", TAG_OF_WORDS),
        highlightParser(),
      ],
    },
  ],
});

/** The language of notes. It also makes a link of a URL that is pasted over some words. */
export const noteLanguage = withQuickReparsing(markdownSupport);

/** Return the parser of a node that starts with one of some characters, and is all that a pattern matches there. */
function byPattern(name: string, firstCharacters: string, pattern: RegExp): InlineParser {
  const firstCodes = [...firstCharacters].map((character) => character.charCodeAt(0));
  const patternHere = new RegExp(pattern.source, `${pattern.flags.replace(/[gy]/g, "")}y`);
  return {
    name,
    before: "Link",
    parse(context, next, position) {
      if (!firstCodes.includes(next)) return -1;
      patternHere.lastIndex = position - context.offset;
      const match = patternHere.exec(context.text);
      if (!match) return -1;
      return context.addElement(context.elt(name, position, position + match[0].length));
    },
  };
}

/** Return the parser of the `==` on either side of highlighted words. */
function highlightParser(): InlineParser {
  const equalsSign = "=".charCodeAt(0);
  return {
    name: "Highlight",
    parse(context, next, position) {
      if (next !== equalsSign || context.char(position + 1) !== equalsSign) return -1;
      const mayOpen = /[^\s=]/.test(context.slice(position + 2, position + 3));
      const mayClose = /[^\s=]/.test(context.slice(position - 1, position));
      return context.addDelimiter(HIGHLIGHT, position, position + 2, mayOpen, mayClose);
    },
  };
}

/**
 * Consume the front matter at the start of a text, and return whether there was any.
 *
 * A line that is no property ends it too, so that front matter which is still being typed does not take in the note.
 */
function parseFrontMatter(context: BlockContext, line: Line): boolean {
  if (context.lineStart > 0 || !FRONT_MATTER_OPENING.test(line.text)) return false;
  if (!context.peekLine() || !PROPERTY_LINE.test(context.peekLine())) return false;
  let end = line.text.length;
  let isClosed = false;
  while (context.nextLine() && !isClosed) {
    isClosed = FRONT_MATTER_CLOSING.test(line.text);
    if (!isClosed && !PROPERTY_LINE.test(line.text)) break;
    end = context.lineStart + line.text.length;
  }
  context.addElement(context.elt(isClosed ? "FrontMatter" : "Paragraph", 0, end));
  return true;
}

/** Return whether a line starts a formula that goes on in the next. */
function opensMaths(line: Line): boolean {
  return line.text.startsWith(MATHS_FENCE, line.pos) && !line.text.includes(MATHS_FENCE, line.pos + MATHS_FENCE.length);
}

/** Consume a formula of several lines, and return whether there was one. A blank line ends one that is still open. */
function parseMathsBlock(context: BlockContext, line: Line): boolean {
  if (!opensMaths(line)) return false;
  const start = context.lineStart + line.pos;
  const quoteMarks: Element[] = [];
  let end = context.lineStart + line.text.length;
  let isClosed = false;
  while (context.nextLine() && !isClosed && line.pos < line.text.length) {
    quoteMarks.push(...line.markers);
    isClosed = line.text.includes(MATHS_FENCE);
    end = context.lineStart + line.text.length;
  }
  context.addElement(context.elt(isClosed ? "MathsBlock" : "Paragraph", start, end, quoteMarks));
  return true;
}

/** Return a parser that makes a paragraph of the first line of a footnote, or null for any other block. */
function parseFootnoteAsParagraph(_context: BlockContext, start: LeafBlock): LeafBlockParser | null {
  if (!start.content.startsWith("[^")) return null;

  function finish(context: BlockContext, leaf: LeafBlock): boolean {
    const children = context.parser.parseInline(leaf.content, leaf.start);
    context.addLeafElement(leaf, context.elt("Paragraph", leaf.start, leaf.start + leaf.content.length, children));
    return true;
  }

  return { nextLine: (context, _line, leaf) => finish(context, leaf), finish };
}

/** The editor's grammar of a note: GitHub's Markdown, with what notes add to it. Its patterns are the renderer's. */

import { markdown } from "@codemirror/lang-markdown";
import { tags } from "@lezer/highlight";
import {
  type BlockContext,
  GFM,
  type InlineContext,
  type InlineParser,
  type LeafBlock,
  type LeafBlockParser,
} from "@lezer/markdown";
import { findLanguage } from "../markdown/languages";
import { BLOCK_ID } from "../markdown/syntax/blockIds";
import { INLINE_COMMENT } from "../markdown/syntax/comments";
import { REFERENCE as FOOTNOTE_REFERENCE } from "../markdown/syntax/footnotes";
import { FORMULA, isProse } from "../markdown/syntax/maths";
import { TAG } from "../markdown/syntax/tags";
import { WIKI_LINK } from "../markdown/syntax/wikiLinks";
import { noteBlocks } from "./blockSyntax";
import { withQuickReparsing } from "./quickReparsing";

const FOOTNOTE_LABEL = /(?<=^|\n)\[\^[^\s[\]]{1,200}\]:/;
const FOOTNOTE_IN_PLACE = /\^\[[^[\]\n]{1,2000}\]/;
/** Matches the inner brackets of `[[1]](https://example.org)`, which the parser would take for a link of their own. */
const BRACKETS_IN_LABEL = /(?<=\[)\[[^[\]\n]{1,1000}\](?=\]\(https?:)/;
const NESTING_MARK = /[*_~=]|!\[/g;
/** A paragraph with more stays plain, as its marks could nest so deeply that its tree would overflow the stack. */
const MOST_NESTING_MARKS = 1000;
const TAG_OF_WORDS = new RegExp(`(?!#\\d+(?![\\p{L}\\p{N}_/-]))${TAG.source}`, "u");

const HIGHLIGHT = { resolve: "Highlight", mark: "HighlightMark" };

const markdownSupport = markdown({
  addKeymap: false,
  codeLanguages: findLanguage,
  completeHTMLTags: false,
  extensions: [
    GFM,
    noteBlocks,
    {
      // HTML is text in a note, so the Markdown inside it counts.
      remove: ["HTMLBlock", "HTMLTag"],
      defineNodes: [
        { name: "HighlightMark", style: tags.processingInstruction },
        { name: "NoteComment", style: tags.comment },
        { name: "BracketsInLabel" },
        { name: "BlockId", style: tags.meta },
        ...["WikiLink", "Maths", "Highlight", "Tag", "FootnoteLabel", "FootnoteReference", "FootnoteInPlace"],
      ],
      parseBlock: [
        // Without this, a footnote of one word would be taken for the address of a link.
        { name: "Footnote", leaf: parseFootnoteAsParagraph, before: "LinkReference" },
      ],
      parseInline: [
        { name: "TooManyMarks", parse: skipIfTooManyMarks, before: "Escape" },
        byPattern("WikiLink", "[!", WIKI_LINK),
        byPattern("BracketsInLabel", "[", BRACKETS_IN_LABEL),
        byPattern("FootnoteLabel", "[", FOOTNOTE_LABEL),
        byPattern("FootnoteReference", "[", FOOTNOTE_REFERENCE),
        byPattern("FootnoteInPlace", "^", FOOTNOTE_IN_PLACE),
        byPattern("BlockId", "^", BLOCK_ID),
        byPattern("Maths", "$", FORMULA, isProse),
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
function byPattern(
  name: string,
  firstCharacters: string,
  pattern: RegExp,
  isRefused?: (match: RegExpExecArray) => boolean,
): InlineParser {
  const firstCodes = [...firstCharacters].map((character) => character.charCodeAt(0));
  const patternHere = new RegExp(pattern.source, `${pattern.flags.replace(/[gy]/g, "")}y`);
  return {
    name,
    before: "Link",
    parse(context, next, position) {
      if (!firstCodes.includes(next)) return -1;
      patternHere.lastIndex = position - context.offset;
      const match = patternHere.exec(context.text);
      if (!match || isRefused?.(match)) return -1;
      return context.addElement(context.elt(name, position, position + match[0].length));
    },
  };
}

/** Return the end of a paragraph that is to stay plain, or -1 for any other. */
function skipIfTooManyMarks(context: InlineContext, _next: number, position: number): number {
  if (position > context.offset) return -1;
  const marks = context.text.match(NESTING_MARK) ?? [];
  return marks.length > MOST_NESTING_MARKS ? context.end : -1;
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

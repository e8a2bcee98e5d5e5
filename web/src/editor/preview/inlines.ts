/** The live preview within a line: emphasis, links, tags, formulas, embeds and footnotes. */

import type { SyntaxNode } from "@lezer/common";
import { readWikiLink } from "../../markdown/syntax/wikiLinks";
import { isWebUrl } from "../../navigation/urls";
import { addressOfLink } from "../references";
import { blockKindOf, isEmbed } from "./blockKinds";
import type { Painter } from "./Painter";
import { RenderedWidget } from "./RenderedWidget";
import { TextWidget } from "./TextWidget";

/** What paints each kind of node. */
export const INLINE_PAINTERS: Record<string, (painter: Painter, node: SyntaxNode) => void> = {
  Emphasis: hideMarks,
  StrongEmphasis: hideMarks,
  Strikethrough: (painter, node) => paintStyled(painter, node, "cm-struck"),
  Highlight: (painter, node) => paintStyled(painter, node, "cm-highlighted"),
  InlineCode: (painter, node) => paintStyled(painter, node, "cm-code"),
  Escape: paintEscape,
  WikiLink: paintWikiLink,
  Link: paintLink,
  Image: paintImage,
  Autolink: hideMarks,
  URL: paintAddress,
  Tag: (painter, node) => painter.mark(node, painter.isRevealed(node) ? "cm-tag" : "cm-tag cm-followed"),
  Maths: paintMaths,
  FootnoteReference: paintFootnote,
  FootnoteLabel: paintFootnote,
  FootnoteInPlace: (painter, node) => painter.mark(node, "cm-aside"),
  BlockId: paintBlockId,
};

/** Hide the marks at both ends of a node, unless the writer is there. */
function hideMarks(painter: Painter, node: SyntaxNode) {
  const { firstChild, lastChild } = node;
  if (!firstChild || !lastChild || painter.isRevealed(node)) return;
  painter.hideAround(node, { from: firstChild.to, to: lastChild.from });
}

function paintStyled(painter: Painter, node: SyntaxNode, className: string) {
  painter.mark(node, className);
  hideMarks(painter, node);
}

function paintEscape(painter: Painter, node: SyntaxNode) {
  painter.mark(node, "cm-escaped");
  if (!painter.isRevealed(node)) painter.hide({ from: node.from, to: node.from + 1 });
}

/** Show a wiki-link by its label, or else by its target, with an arrow for each `#`. */
function paintWikiLink(painter: Painter, node: SyntaxNode) {
  if (isEmbed(painter.state, node)) {
    paintEmbed(painter, node);
    return;
  }
  if (painter.isRevealed(node)) {
    painter.mark(node, "cm-link-text");
    return;
  }
  const { target, label } = readWikiLink(painter.textOf(node));
  const shown = { from: node.from + "[[".length, to: node.to - "]]".length };
  if (label) {
    shown.from = shown.to - label.length;
  } else if (target.startsWith("#")) {
    shown.from += 1;
  }
  painter.hideAround(node, shown);
  const isMissing = !target.startsWith("#") && !isWebUrl(target) && painter.missingLinks.has(target);
  painter.mark(shown, isMissing ? "wiki cm-followed cm-missing" : "wiki cm-followed");
  if (label) return;
  for (const hash of painter.textOf(shown).matchAll(/#(?=.)/g)) {
    const from = shown.from + hash.index;
    painter.hide({ from, to: from + 1 }, new TextWidget(" › ", "cm-followed"));
  }
}

/** Show `[label](address)` or `[label][name]` by its label. Brackets without an address, as of a citation, stay. */
function paintLink(painter: Painter, node: SyntaxNode) {
  const [opening, closing] = node.getChildren("LinkMark");
  if (!opening || !closing || !addressOfLink(painter.state, node)) {
    painter.mark(node, "cm-bracketed");
    return;
  }
  const label = { from: opening.to, to: closing.from };
  if (label.from === label.to || painter.isRevealed(node)) return;
  painter.hideAround(node, label);
  painter.mark(label, "wiki cm-followed");
}

function paintImage(painter: Painter, node: SyntaxNode) {
  if (isEmbed(painter.state, node)) paintEmbed(painter, node);
}

/** Show an address that is written out as a link. */
function paintAddress(painter: Painter, node: SyntaxNode) {
  const isOfLink = node.parent?.name === "Link" || node.parent?.name === "Image";
  if (!isOfLink && !painter.isRevealed(node)) painter.mark(node, "wiki cm-followed");
}

/** Hide an embed's text, unless the writer is there. What it embeds is shown either way. */
function paintEmbed(painter: Painter, node: SyntaxNode) {
  const isEdited = painter.isRevealed(node);
  if (isEdited) {
    painter.mark(node, "cm-link-text");
  } else {
    painter.hide(node);
  }
  if (blockKindOf(painter.state, node)) {
    painter.markLine(painter.state.doc.lineAt(node.from), "cm-embed-line");
  } else {
    painter.insert(node.to, new RenderedWidget(painter.textOf(node), "inline", isEdited));
  }
}

function paintMaths(painter: Painter, node: SyntaxNode) {
  const source = painter.textOf(node);
  if (painter.isRevealed(node) || source.includes("\n") || blockKindOf(painter.state, node)) {
    painter.mark(node, "cm-formula");
  } else {
    painter.hide(node, new RenderedWidget(source, "inline"));
  }
}

/** Show `[^label]` in the text, or `[^label]:` at the footnote, as its raised label. */
function paintFootnote(painter: Painter, node: SyntaxNode) {
  if (painter.isRevealed(node)) {
    painter.mark(node, "cm-link-text");
    return;
  }
  const label = { from: node.from + "[^".length, to: node.from + painter.textOf(node).indexOf("]") };
  painter.hideAround(node, label);
  painter.mark(label, "cm-footnote cm-followed");
}

/** Hide a block's id, unless the writer is on its line. */
function paintBlockId(painter: Painter, node: SyntaxNode) {
  if (!painter.isRevealed(painter.state.doc.lineAt(node.from))) painter.hide(node);
}

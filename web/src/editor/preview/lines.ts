/** The live preview of whole lines: headings, rules and code, and the text of a block that is being edited. */

import type { SyntaxNode } from "@lezer/common";
import { blockKindOf, isClosedCode } from "./blockKinds";
import type { Painter } from "./Painter";

/** What paints each kind of node. */
export const LINE_PAINTERS: Record<string, (painter: Painter, node: SyntaxNode) => void> = {
  ATXHeading1: paintHeading,
  ATXHeading2: paintHeading,
  ATXHeading3: paintHeading,
  ATXHeading4: paintHeading,
  ATXHeading5: paintHeading,
  ATXHeading6: paintHeading,
  SetextHeading1: paintUnderlinedHeading,
  SetextHeading2: paintUnderlinedHeading,
  HorizontalRule: paintRule,
  Blockquote: paintCallout,
  FencedCode: paintFencedCode,
  CodeBlock: paintAsCode,
  MathsBlock: paintAsCode,
  FrontMatter: (painter, node) => markLines(painter, node, "cm-source-line"),
  Table: (painter, node) => markLines(painter, node, "cm-source-line cm-table-line"),
};

function markLines(painter: Painter, node: SyntaxNode, className: string) {
  for (const line of painter.linesOf(node)) {
    painter.markLine(line, className);
  }
}

/** Give a heading its size, and hide its `#` marks unless the writer is on its line. */
function paintHeading(painter: Painter, node: SyntaxNode) {
  const line = painter.state.doc.lineAt(node.from);
  const [opening, closing] = node.getChildren("HeaderMark");
  // A lone `#` may be the start of a tag.
  if (!opening || opening.to === line.to) return;
  painter.markLine(line, `cm-heading cm-h${node.name.at(-1)}`);
  if (painter.isRevealed(line)) return;
  painter.hideAround(node, { from: opening.to + 1, to: closing?.from ?? node.to });
}

function paintUnderlinedHeading(painter: Painter, node: SyntaxNode) {
  const underline = node.getChild("HeaderMark");
  if (!underline) return;
  const isEdited = painter.isRevealed(node);
  const mayStartList = isEdited && underline.to - underline.from === 1;
  if (mayStartList) return;
  for (const line of painter.linesOf(node)) {
    if (line.to < underline.from) painter.markLine(line, `cm-heading cm-h${node.name.at(-1)}`);
  }
  if (!isEdited) painter.hide(underline);
}

function paintRule(painter: Painter, node: SyntaxNode) {
  const line = painter.state.doc.lineAt(node.from);
  if (painter.isRevealed(line)) return;
  painter.markLine(line, "cm-rule");
  painter.hide(node);
}

/** Show a callout's text in a box about as tall as the callout, so that little moves when it is entered. */
function paintCallout(painter: Painter, node: SyntaxNode) {
  if (blockKindOf(painter.state, node)) paintBox(painter, node, "cm-callout-line");
}

function paintAsCode(painter: Painter, node: SyntaxNode) {
  paintBox(painter, node, "cm-code-line", { spellcheck: "false" });
}

/** Give some lines a class, and mark the first and the last of them. */
function paintBox(painter: Painter, node: SyntaxNode, className: string, attributes?: Record<string, string>) {
  for (const line of painter.linesOf(node)) {
    painter.markLine(line, className, attributes);
    if (line.from <= node.from) painter.markLine(line, "cm-first");
    if (line.to >= node.to) painter.markLine(line, "cm-last");
  }
}

/** Show code in a box. Its fences are hidden unless the writer is in it, but their lines stay, so nothing moves. */
function paintFencedCode(painter: Painter, node: SyntaxNode) {
  paintAsCode(painter, node);
  if (painter.isRevealed(node) || !isClosedCode(node)) return;
  const { firstChild: opening, lastChild: closing } = node;
  if (opening) painter.hide(opening);
  if (closing) painter.hide(closing);
  if (opening?.nextSibling?.name === "CodeInfo") painter.mark(opening.nextSibling, "cm-language");
}

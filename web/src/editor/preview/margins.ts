/**
 * The live preview of what starts a line in a quote or a list: its `>` marks, its indent, and its bullet or box.
 *
 * Each takes a fixed width whether it is shown or hidden, so the words stay put and wrapped lines hang under them.
 */

import { syntaxTree } from "@codemirror/language";
import type { Line } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import { TaskBox, taskOn } from "../tasks";
import type { Painter, Stretch } from "./Painter";
import { TextWidget } from "./TextWidget";

const QUOTE_MARKS_AND_INDENT = /^[ \t>]*/;
/** A line that is nested deeper gets no margin, which would leave no room for its words. */
const MOST_STEPS = 20;
const BULLET = new TextWidget("•", "cm-list-mark cm-bullet");

/** How many quotes and lists a line is in, and the mark of the list's item that starts on it. */
type Nesting = { quotes: number; lists: number; listMark: SyntaxNode | null };

/** Paint the start of a line, if it is in a quote or a list. */
export function paintMargin(painter: Painter, line: Line) {
  if (!line.text.trim()) return;
  const indent = QUOTE_MARKS_AND_INDENT.exec(line.text)?.[0] ?? "";
  const prefix = { from: line.from, to: line.from + indent.length };
  const nesting = nestingAt(painter, line, prefix.to);
  if (!nesting || nesting.quotes + nesting.lists === 0) return;

  const { quotes, lists, listMark } = nesting;
  const steps = quotes + lists;
  if (steps > MOST_STEPS) return;
  const prefixSteps = listMark ? steps - 1 : steps;
  const hangingSteps = (indent ? prefixSteps : 0) + (listMark ? 1 : 0);
  const style = `--steps: ${steps}; --prefix: ${prefixSteps}; --hanging: ${hangingSteps}; --quotes: ${quotes}`;
  painter.markLine(line, quotes ? "cm-indented cm-quoted" : "cm-indented", { style });
  if (quotes && !painter.isRevealed(line)) {
    painter.hide(prefix, new TextWidget("", "cm-prefix"));
  } else {
    painter.mark(prefix, "cm-prefix");
  }
  if (listMark) paintListMark(painter, line, listMark);
}

/** Return how deep a line's words are nested, or null if they are code, whose spaces count. */
function nestingAt(painter: Painter, line: Line, start: number): Nesting | null {
  const innermost = syntaxTree(painter.state).resolveInner(start, start === line.to ? -1 : 1);
  const nesting: Nesting = { quotes: 0, lists: 0, listMark: innermost.name === "ListMark" ? innermost : null };
  for (let node: SyntaxNode | null = innermost; node; node = node.parent) {
    if (["FencedCode", "CodeBlock", "MathsBlock", "Table"].includes(node.name)) return null;
    if (node.name === "Blockquote") nesting.quotes += 1;
    if (node.name === "ListItem") nesting.lists += 1;
  }
  return nesting;
}

/** Show an item's bullet, number or box. The text of a bullet or box shows only when the cursor is in it. */
function paintListMark(painter: Painter, line: Line, listMark: SyntaxNode) {
  const withSpace = { from: listMark.from, to: Math.min(listMark.to + 1, line.to) };
  const isNumber = listMark.parent?.parent?.name === "OrderedList";
  const task = taskOn(line);
  if (task?.isDone) painter.mark({ from: task.end, to: line.to }, "cm-done");

  const boxed: Stretch | null = task && { from: isNumber ? withSpace.to : listMark.from, to: task.end };
  const isBoxShown = boxed !== null && !painter.isRevealed({ from: boxed.from, to: boxed.to - 1 });
  if (task && isBoxShown) painter.hide(boxed, new TaskBox(task.isDone, line.text.slice(task.end - line.from)));
  if (isBoxShown && !isNumber) return;

  if (isNumber || task || painter.isRevealed(listMark)) {
    painter.mark(withSpace, "cm-list-mark");
  } else {
    painter.hide(withSpace, BULLET);
  }
}

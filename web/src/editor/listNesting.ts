/** Moving a list's items in and out with Tab. Where there is nothing to move, the key moves the focus as usual. */

import { type ChangeSpec, countColumn, type EditorState, findColumn, type Line } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { nodeAt } from "./nodes";

const QUOTE_MARK = /^[ \t]*> ?/;
const TAB_SIZE = 4;

/** Put the selected items under the one before them, and return whether there was one. */
export function nestItems(view: EditorView): boolean {
  const { state } = view;
  const items = selectedItems(state);
  const [first] = items;
  const parent = first && itemBefore(first);
  if (!first || !parent) return false;

  const newSibling = parent.lastChild?.name.endsWith("List") ? parent.lastChild.lastChild : null;
  const underParent = indentOf(state, parent) + " ".repeat(markOf(state, parent).length + 1);
  const indent = newSibling ? indentOf(state, newSibling) : underParent;
  const firstNumber = newSibling ? numberOf(state, newSibling) + 1 : 1;
  const changes = [reindented(state, items, indent), renumbered(state, items, firstNumber)];
  changes.push(renumbered(state, itemsAfter(items), numberOf(state, first)));
  view.dispatch({ changes, userEvent: "input.indent", scrollIntoView: true });
  return true;
}

/** Put the selected items beside the one that they are under, and return whether there was one. */
export function unnestItems(view: EditorView): boolean {
  const { state } = view;
  const items = selectedItems(state);
  const parent = items[0]?.parent?.parent;
  if (parent?.name !== "ListItem") return false;

  const changes = [reindented(state, items, indentOf(state, parent)), renumbered(state, itemsAfter(items), 1)];
  if (numberOf(state, parent) > 0) {
    changes.push(renumbered(state, [...items, ...itemsAfter([parent])], numberOf(state, parent) + 1));
  }
  view.dispatch({ changes, userEvent: "delete.dedent", scrollIntoView: true });
  return true;
}

/** Return the item on the selection's first line, and those after it in its list that the selection reaches. */
function selectedItems(state: EditorState): SyntaxNode[] {
  const { from, to } = state.selection.main;
  const line = state.doc.lineAt(from);
  const item = nodeAt(state, line.from + line.text.trimEnd().length, "ListItem");
  if (!item || state.readOnly || !line.text.trim()) return [];
  return [item, ...itemsAfter([item]).filter((later) => later.from < to)];
}

function itemBefore(item: SyntaxNode): SyntaxNode | null {
  let sibling = item.prevSibling;
  while (sibling && sibling.name !== "ListItem") {
    sibling = sibling.prevSibling;
  }
  return sibling;
}

/** Return the items that follow the last of some items in its list. */
function itemsAfter(items: SyntaxNode[]): SyntaxNode[] {
  const later: SyntaxNode[] = [];
  for (let sibling = items.at(-1)?.nextSibling; sibling; sibling = sibling.nextSibling) {
    if (sibling.name === "ListItem") later.push(sibling);
  }
  return later;
}

/** Return an item's bullet, or its number with the dot. */
function markOf(state: EditorState, item: SyntaxNode): string {
  const mark = item.getChild("ListMark");
  return mark ? state.sliceDoc(mark.from, mark.to) : "";
}

/** Return an item's number, or 0 if it has a bullet. */
function numberOf(state: EditorState, item: SyntaxNode): number {
  return Number.parseInt(markOf(state, item), 10) || 0;
}

function indentOf(state: EditorState, item: SyntaxNode): string {
  return indentOfLine(state.doc.lineAt(item.from), quotesAround(item)).text;
}

/** Return how many quotes an item is in. */
function quotesAround(item: SyntaxNode): number {
  let quotes = 0;
  for (let node = item.parent; node; node = node.parent) {
    if (node.name === "Blockquote") quotes += 1;
  }
  return quotes;
}

/** Return the spaces that a line has after the marks of some quotes. Any further `>` is the item's own text. */
function indentOfLine(line: Line, quotes: number): { from: number; text: string } {
  let start = 0;
  for (let count = 0; count < quotes; count += 1) {
    start += QUOTE_MARK.exec(line.text.slice(start))?.[0].length ?? 0;
  }
  return { from: line.from + start, text: /^[ \t]*/.exec(line.text.slice(start))?.[0] ?? "" };
}

/** Return the changes that give some items another indent. What is under each moves with it, and keeps its own. */
function reindented(state: EditorState, items: SyntaxNode[], indent: string): ChangeSpec {
  const changes: ChangeSpec[] = [];
  for (const item of items) {
    const quotes = quotesAround(item);
    const width = countColumn(indentOf(state, item), TAB_SIZE);
    for (let number = state.doc.lineAt(item.from).number; number <= state.doc.lineAt(item.to).number; number += 1) {
      const line = state.doc.line(number);
      const { from, text } = indentOfLine(line, quotes);
      if (from + text.length === line.to) continue;
      const replaced = text.slice(0, findColumn(text, structureWidth(state, line, quotes), TAB_SIZE));
      const deeperBy = Math.max(0, countColumn(replaced, TAB_SIZE) - width);
      changes.push({ from, to: from + replaced.length, insert: indent + " ".repeat(deeperBy) });
    }
  }
  return changes;
}

/** Return how many columns of a line's indent say where it is nested. In fenced code, the rest is the code's own. */
function structureWidth(state: EditorState, line: Line, quotes: number): number {
  const code = nodeAt(state, line.to, "FencedCode");
  if (!code) return Number.POSITIVE_INFINITY;
  const fenceLine = state.doc.lineAt(code.from);
  return countColumn(state.sliceDoc(indentOfLine(fenceLine, quotes).from, code.from), TAB_SIZE);
}

/** Return the changes that number some items in a row. Those with bullets keep them. */
function renumbered(state: EditorState, items: SyntaxNode[], firstNumber: number): ChangeSpec {
  const changes: ChangeSpec[] = [];
  for (const item of items) {
    const mark = item.getChild("ListMark");
    if (!mark || numberOf(state, item) === 0) continue;
    changes.push({ from: mark.from, to: mark.to - ".".length, insert: String(firstNumber + changes.length) });
  }
  return changes;
}

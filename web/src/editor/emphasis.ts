/** Making words bold or italic from the keyboard. */

import { syntaxTree } from "@codemirror/language";
import { type ChangeSpec, EditorSelection, type EditorState, type TransactionSpec } from "@codemirror/state";
import type { Command } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { isInVerbatimBlock, isInVerbatimText } from "./literalText";

/** Matches the marks that start a line, which emphasis must leave outside. */
const LINE_START = /^[ \t>]*(?:#{1,6} +|(?:[-+*]|\d{1,9}[.)]) +(?:\[.\] +)?)?/;

export const toggleBold = toggleCommand("StrongEmphasis", "**");
export const toggleItalic = toggleCommand("Emphasis", "*");

/** Return the command that gives the selection, or the word at the cursor, one kind of emphasis or takes it away. */
function toggleCommand(nodeName: string, mark: string): Command {
  return (view) => {
    if (view.state.readOnly) return false;
    view.dispatch(toggled(view.state, nodeName, mark), { userEvent: "input.format", scrollIntoView: true });
    return true;
  };
}

/** Return what the key for some emphasis does to the selection. In code and maths it does nothing. */
function toggled(state: EditorState, nodeName: string, mark: string): TransactionSpec {
  const { from, to, empty } = state.selection.main;
  const emphasis = enclosingNode(state, nodeName);
  if (emphasis) return ended(state, emphasis, mark);
  if (isInVerbatimText(state, from) || isInVerbatimText(state, to)) return {};
  if (!empty) return wrapped(state, from, to, mark);
  return emptyPairRemoved(state, from, mark) ?? closedBeforeSpace(state, from, mark) ?? started(state, from, mark);
}

/** Take the marks of some emphasis away. At the end of its words, step past them instead, to go on with plain ones. */
function ended(state: EditorState, emphasis: SyntaxNode, mark: string): TransactionSpec {
  const { to, empty } = state.selection.main;
  const isAtEnd = empty && /^[*_]+$/.test(state.sliceDoc(to, emphasis.to));
  if (isAtEnd) return { selection: { anchor: Math.min(to + mark.length, emphasis.to) } };
  const opening = { from: emphasis.from, to: emphasis.from + mark.length };
  const closing = { from: emphasis.to - mark.length, to: emphasis.to };
  return { changes: [opening, closing] };
}

/** Remove the marks on both sides of the cursor, if they hold nothing and belong to no other emphasis. */
function emptyPairRemoved(state: EditorState, cursor: number, mark: string): TransactionSpec | null {
  const around = { from: Math.max(0, cursor - mark.length), to: cursor + mark.length };
  if (state.sliceDoc(around.from, around.to) !== mark + mark || isBetweenMarks(state, cursor)) return null;
  const isInEmptyBold = mark === "*" && /^\*\*(?!\*)/.test(state.sliceDoc(cursor, cursor + 3));
  return isInEmptyBold ? null : { changes: around };
}

/** Move a closing mark that ends the line before the space that was last typed, since after one it does not count. */
function closedBeforeSpace(state: EditorState, cursor: number, mark: string): TransactionSpec | null {
  const line = state.doc.lineAt(cursor);
  const before = state.sliceDoc(line.from, cursor);
  if (!before.endsWith(" ") || !before.includes(mark) || state.sliceDoc(cursor, line.to) !== mark) return null;
  return { changes: { from: cursor - 1, to: line.to, insert: `${mark} ` }, selection: { anchor: line.to } };
}

/** Put marks around the word that the cursor is in, or else around the cursor. One that is within a mark stays. */
function started(state: EditorState, cursor: number, mark: string): TransactionSpec {
  if (isBetweenMarks(state, cursor)) return {};
  const word = state.wordAt(cursor);
  if (word && word.from < cursor && cursor < word.to) return wrapped(state, word.from, word.to, mark);
  return { changes: { from: cursor, insert: mark + mark }, selection: { anchor: cursor + mark.length } };
}

/** Return whether the characters on both sides of a position are marks of some emphasis. */
function isBetweenMarks(state: EditorState, position: number): boolean {
  const tree = syntaxTree(state);
  return (
    tree.resolveInner(position, -1).name === "EmphasisMark" && tree.resolveInner(position, 1).name === "EmphasisMark"
  );
}

/** Return the node of some name that holds the whole selection. A cursor at its very edge is outside it. */
function enclosingNode(state: EditorState, name: string): SyntaxNode | null {
  const { from, to, empty } = state.selection.main;
  let node: SyntaxNode | null = syntaxTree(state).resolveInner(from, empty ? 0 : 1);
  while (node && (node.name !== name || node.to < to)) {
    node = node.parent;
  }
  return node;
}

/** Put marks around the words of each line in a stretch. Spaces stay outside, or the marks would not count. */
function wrapped(state: EditorState, from: number, to: number, mark: string): TransactionSpec {
  const insertions: ChangeSpec[] = [];
  for (let number = state.doc.lineAt(from).number; number <= state.doc.lineAt(to).number; number += 1) {
    const line = state.doc.line(number);
    const start = Math.max(from, line.from + (LINE_START.exec(line.text)?.[0].length ?? 0));
    const text = state.sliceDoc(start, Math.max(start, Math.min(to, line.to)));
    if (!text.trim() || isInVerbatimBlock(state, line.to)) continue;
    insertions.push({ from: start + text.length - text.trimStart().length, insert: mark });
    insertions.push({ from: start + text.trimEnd().length, insert: mark });
  }
  const changes = state.changes(insertions);
  const { main } = state.selection;
  return { changes, selection: EditorSelection.range(changes.mapPos(main.from, 1), changes.mapPos(main.to, -1)) };
}

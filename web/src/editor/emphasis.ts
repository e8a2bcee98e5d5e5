/** Making words bold or italic from the keyboard. */

import { syntaxTree } from "@codemirror/language";
import { type ChangeSpec, EditorSelection, type EditorState, type TransactionSpec } from "@codemirror/state";
import type { Command } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";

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

function toggled(state: EditorState, nodeName: string, mark: string): TransactionSpec {
  const { from, to, empty } = state.selection.main;
  const emphasis = enclosingNode(state, nodeName);
  if (emphasis) {
    const closing = emphasis.to - mark.length;
    // After typing the emphasised words, the same key goes on to plain ones.
    const isAtEnd = empty && /^[*_]+$/.test(state.sliceDoc(to, emphasis.to));
    if (isAtEnd) return { selection: { anchor: Math.min(to + mark.length, emphasis.to) } };
    return {
      changes: [
        { from: emphasis.from, to: emphasis.from + mark.length },
        { from: closing, to: emphasis.to },
      ],
    };
  }
  if (!empty) return wrapped(state, from, to, mark);

  const around = { from: Math.max(0, from - mark.length), to: to + mark.length };
  const isEmptyPair = state.sliceDoc(around.from, around.to) === mark + mark;
  const isInsideBold = mark === "*" && state.sliceDoc(to, to + 3).match(/^\*\*(?!\*)/) !== null;
  if (isEmptyPair && !isInsideBold) return { changes: around };
  // A closing mark does not count after a space, so the space goes outside it.
  const line = state.doc.lineAt(from);
  const before = state.sliceDoc(line.from, from);
  const isAfterLastSpace = before.endsWith(" ") && before.includes(mark) && state.sliceDoc(to, line.to) === mark;
  if (isAfterLastSpace) {
    return { changes: { from: from - 1, to: line.to, insert: `${mark} ` }, selection: { anchor: line.to } };
  }
  const word = state.wordAt(from);
  if (word && word.from < from && from < word.to) return wrapped(state, word.from, word.to, mark);
  return { changes: { from, insert: mark + mark }, selection: { anchor: from + mark.length } };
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
    if (!text.trim()) continue;
    insertions.push({ from: start + text.length - text.trimStart().length, insert: mark });
    insertions.push({ from: start + text.trimEnd().length, insert: mark });
  }
  const changes = state.changes(insertions);
  const { main } = state.selection;
  return { changes, selection: EditorSelection.range(changes.mapPos(main.from, 1), changes.mapPos(main.to, -1)) };
}

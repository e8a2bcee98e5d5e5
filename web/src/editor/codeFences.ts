/** Typing the fences of a block of code. */

import type { EditorState, Line, TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { isInVerbatimBlock } from "./literalText";
import { nodeAt } from "./nodes";

const FENCE = "```";
/** Matches a line that one more backtick makes a fence. */
const UNFINISHED_FENCE = /^[ \t]*``$/;

/** The extension that closes a fence as it is opened, and puts a closing one under its opening one. */
export const codeFences = EditorView.inputHandler.of((view, from, to, text) => {
  const typed = text === "`" && from === to && !view.state.readOnly ? lastBacktickTyped(view.state, from) : null;
  if (typed) view.dispatch(typed, { userEvent: "input.type", scrollIntoView: true });
  return typed !== null;
});

/** Return what a backtick does that completes a fence at some position, or null if it is only a character. */
export function lastBacktickTyped(state: EditorState, position: number): TransactionSpec | null {
  const line = state.doc.lineAt(position);
  if (position < line.to || !UNFINISHED_FENCE.test(line.text)) return null;
  const code = nodeAt(state, position, "FencedCode");
  if (code) return closed(state, line, code);

  // Before other text, the writer may mean to put that in the block.
  const isBeforeText = line.number < state.doc.lines && state.doc.line(line.number + 1).text.trim() !== "";
  if (isBeforeText || isInVerbatimBlock(state, position)) return null;
  return { changes: { from: position, insert: `\`\n${line.text}\`` }, selection: { anchor: position + 1 } };
}

/** End some code on a line, without the indent that the code had. A closing fence on the next line is typed over. */
function closed(state: EditorState, line: Line, code: SyntaxNode): TransactionSpec | null {
  const openingLine = state.doc.lineAt(code.from);
  const opening = code.getChild("CodeMark");
  if (!opening || state.sliceDoc(opening.from, opening.to) !== FENCE) return null;
  const insert = state.sliceDoc(openingLine.from, opening.from).replace(/\S/g, " ") + FENCE;
  const isBeforeClosing = state.sliceDoc(line.to, code.to) === `\n${insert}`;
  const to = isBeforeClosing ? code.to : line.to;
  return { changes: { from: line.from, to, insert }, selection: { anchor: line.from + insert.length } };
}

/** Moving between a table's cells with Tab. Beyond the first and the last, the key moves the focus as usual. */

import type { Line } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { nodeAt } from "./nodes";

/** Matches a cell's text. A bar that is escaped or in a wiki-link does not end it. */
const CELL = /(?:\\.|\[\[[^[\]]*\]\]|[^|])+/g;
const MARGIN = /^[ \t>]*/;

/** A cell's text from bar to bar. */
type Cell = { from: number; to: number; text: string };

/** Select the words of the next cell, and return whether there was one. */
export function selectNextCell(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  return selectCell(
    view,
    cellsAtCursor(view).find((cell) => cell.from > head),
  );
}

/** Select the words of the cell before, and return whether there was one. */
export function selectPreviousCell(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  return selectCell(
    view,
    cellsAtCursor(view).findLast((cell) => cell.to < head),
  );
}

function selectCell(view: EditorView, cell: Cell | undefined): boolean {
  if (!cell) return false;
  const words = cell.text.trim();
  const anchor = cell.from + (words ? cell.text.indexOf(words) : 1);
  view.dispatch({ selection: { anchor, head: anchor + words.length }, userEvent: "select", scrollIntoView: true });
  return true;
}

/** Return the cells of the table that the cursor is in, if any, without those of the rule under its head. */
function cellsAtCursor({ state }: EditorView): Cell[] {
  const table = nodeAt(state, state.doc.lineAt(state.selection.main.head).to, "Table");
  if (!table) return [];
  const rows = [...table.getChildren("TableHeader"), ...table.getChildren("TableRow")];
  return rows.flatMap((row) => cellsOn(state.doc.lineAt(row.from)));
}

function cellsOn(line: Line): Cell[] {
  const start = MARGIN.exec(line.text)?.[0].length ?? 0;
  return Array.from(line.text.slice(start).trimEnd().matchAll(CELL), ({ 0: text, index }) => {
    const from = line.from + start + index;
    return { from, to: from + text.length, text };
  });
}

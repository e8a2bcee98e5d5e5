/** The tasks in a text, and ticking them. */

import type { ChangeSpec, Line } from "@codemirror/state";
import { type EditorView, WidgetType } from "@codemirror/view";
import { BOX } from "../markdown/syntax/tasks";
import { isInVerbatimBlock } from "./literalText";

/** Matches the marks of the quotes and lists that a line starts with. Its group is the last, if that is a list's. */
const LINE_START = /^(?:[ \t>]|((?:[-+*]|\d{1,9}[.)])[ \t]+))*/;
const BOX_AND_SPACE = new RegExp(`^${BOX.source}[ \\t]?`);

/** A task. `mark` is the position of the character in its box, and `end` that of its words. */
type Task = { isDone: boolean; mark: number; end: number };

/** Return the task that a line of a list starts, or null. */
export function taskOn(line: Line): Task | null {
  const [start = "", listMark] = LINE_START.exec(line.text) ?? [];
  const [box, mark] = BOX_AND_SPACE.exec(line.text.slice(start.length)) ?? [];
  if (!listMark || !box) return null;
  const from = line.from + start.length;
  return { isDone: mark !== " ", mark: from + "[".length, end: from + box.length };
}

/** Tick or untick the task on a line, if it has one. */
export function toggleTaskOn(view: EditorView, line: Line) {
  if (taskOn(line) && !view.state.readOnly) view.dispatch({ changes: toggleOf(line), userEvent: "input.tick" });
}

/** Tick or untick the task on each selected line. A line that is no task becomes one, unless it is code or the like. */
export function toggleSelectedTasks(view: EditorView): boolean {
  const { state } = view;
  if (state.readOnly) return false;
  const first = state.doc.lineAt(state.selection.main.from).number;
  const last = state.doc.lineAt(state.selection.main.to).number;
  const toggles: ChangeSpec[] = [];
  for (let number = first; number <= last; number += 1) {
    const line = state.doc.line(number);
    if (isInVerbatimBlock(state, line.to)) continue;
    if (line.text.trim() || first === last) toggles.push(toggleOf(line));
  }
  const changes = state.changes(toggles);
  view.dispatch({ changes, selection: state.selection.map(changes, 1), userEvent: "input.tick" });
  return true;
}

/** Return the change that ticks or unticks a line's task, or gives the line a box. */
function toggleOf(line: Line): ChangeSpec {
  const task = taskOn(line);
  if (task) return { from: task.mark, to: task.mark + 1, insert: task.isDone ? " " : "x" };
  const [start = "", listMark] = LINE_START.exec(line.text) ?? [];
  return { from: line.from + start.length, insert: listMark ? "[ ] " : "- [ ] " };
}

/** A task's box. The keyboard ticks it from its line, so Tab passes it by. */
export class TaskBox extends WidgetType {
  readonly isDone: boolean;
  readonly label: string;

  constructor(isDone: boolean, label: string) {
    super();
    this.isDone = isDone;
    this.label = label.trim() || "Task";
  }

  eq(other: TaskBox): boolean {
    return other.isDone === this.isDone && other.label === this.label;
  }

  toDOM(view: EditorView): HTMLElement {
    const box = document.createElement("input");
    box.type = "checkbox";
    box.tabIndex = -1;
    box.disabled = view.state.readOnly;
    box.addEventListener("mousedown", (event) => event.preventDefault());
    box.addEventListener("change", () => toggleTaskOn(view, view.state.doc.lineAt(view.posAtDOM(box))));
    const cell = document.createElement("span");
    cell.className = "cm-list-mark cm-task";
    cell.append(box);
    this.updateDOM(cell);
    return cell;
  }

  updateDOM(cell: HTMLElement): boolean {
    const box = cell.firstElementChild as HTMLInputElement;
    box.checked = this.isDone;
    box.ariaLabel = this.label;
    return true;
  }
}

/** Tasks: the items of a list that start with `[ ]` or `[x]`. */

import type { MarkdownIt, StateCore } from "markdown-it";
import { renderAs } from "./rules";

/** Matches a task's box. Its group is the mark in it, and any but a space means that it is ticked. */
export const BOX = /\[([^\]\n])\](?=\s|$)/;
const BOX_AT_START = new RegExp(`^${BOX.source}`);
const LONGEST_LABEL = 200;

/**
 * Teach a parser tasks.
 *
 * The HTML does not say whether a task is ticked, so that a tick changes a box and replaces no element.
 */
export function tasks(parser: MarkdownIt) {
  parser.core.ruler.before("inline", "tasks", addBoxes);
  renderAs(parser, "task_box", (token) => `<input type="checkbox"${parser.renderer.renderAttrs(token)}>`);
}

/** Return the mark in the box of the task on a line. */
export function markOfTask(line: string): string {
  return BOX.exec(line)?.[1] ?? " ";
}

/** Return a text with the task on one line, counted from 1, ticked or unticked. Nothing else ever changes. */
export function withTaskToggled(text: string, lineNumber: number): string {
  const lines = text.split("\n");
  const line = lines[lineNumber - 1];
  if (line === undefined) return text;
  const box = markOfTask(line) === " " ? "[x]" : "[ ]";
  return lines.with(lineNumber - 1, line.replace(BOX, box)).join("\n");
}

/** Turn the brackets that start a list's item into a box. */
function addBoxes(state: StateCore) {
  for (const [index, inline] of state.tokens.entries()) {
    const item = state.tokens[index - 2];
    const paragraph = state.tokens[index - 1];
    if (item?.type !== "list_item_open" || paragraph?.type !== "paragraph_open") continue;
    if (!BOX_AT_START.test(inline.content)) continue;
    inline.content = inline.content.replace(BOX_AT_START, "").trimStart();
    item.attrJoin("class", "task");
    // A paragraph of its own lets a finished task be struck through without the tasks under it.
    paragraph.hidden = false;
    const paragraphEnd = state.tokens[index + 1];
    if (paragraphEnd) paragraphEnd.hidden = false;

    const box = new state.Token("task_box", "", 0);
    box.attrSet("aria-label", inline.content.slice(0, LONGEST_LABEL) || "Task");
    inline.children = [box];
  }
}

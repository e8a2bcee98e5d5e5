/** The text of a link to an item. */

import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import { callOperation } from "../api/client";

/** Matches what has a meaning of its own between a wiki-link's brackets. */
const MARKUP = /[|#^[\]\\`]/;

/** Return whether a name can stand in a wiki-link as it is. */
export function isPlainName(name: string): boolean {
  return !MARKUP.test(name);
}

/**
 * Return the shortest name that means an item in the links of another, or null if none can be written.
 *
 * If the server cannot say, it is the item's id.
 */
export async function fetchLinkName(id: string, fromId: string): Promise<string | null> {
  try {
    const reply = await callOperation("resolve_link", { target: id, from_id: fromId, with_name: true });
    return reply.name ?? null;
  } catch {
    return isPlainName(id) ? id : null;
  }
}

/** Return a title as a link's label, without the characters that would end the link. */
export function asLabel(title: string): string {
  const words = title.replace(/[[\]|\\`]/g, " ").split(/\s+/);
  return words.filter(Boolean).join(" ");
}

/** Return the bar that goes before a label at some position. In a table it is escaped, or it would end the cell. */
export function labelBarAt(state: EditorState, position: number): string {
  const startsAsRow = state.doc.lineAt(position).text.trimStart().startsWith("|");
  if (startsAsRow) return "\\|";
  const cursor = syntaxTree(state).cursorAt(position, -1);
  do {
    if (cursor.name === "Table") return "\\|";
  } while (cursor.parent());
  return "|";
}

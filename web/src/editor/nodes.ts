/** Finding the syntax at a position of a note. */

import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";

/** Return the innermost node of some name that holds a position or ends there, or null. */
export function nodeAt(state: EditorState, position: number, name: string): SyntaxNode | null {
  let node: SyntaxNode | null = syntaxTree(state).resolve(position, -1);
  while (node && node.name !== name) {
    node = node.parent;
  }
  return node;
}

/** Telling where in a note Markdown's marks have no meaning. */

import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";

const LITERAL_NODE = /Code|URL|Autolink|Comment/;
const VERBATIM_BLOCK = /^(?:FencedCode|CodeBlock|MathsBlock|FrontMatter)$/;
const VERBATIM_WORDS = /^(?:InlineCode|Maths)$/;

/** Return whether a position is in code, a URL or a comment, where nothing links or cites. */
export function isInLiteralText(state: EditorState, position: number): boolean {
  return isWithin(state, position, 1, LITERAL_NODE);
}

/** Return whether a position is in a block of code, a formula of several lines or front matter, or at an end of one. */
export function isInVerbatimBlock(state: EditorState, position: number): boolean {
  return isWithin(state, position, 1, VERBATIM_BLOCK) || isWithin(state, position, -1, VERBATIM_BLOCK);
}

/** Return whether a mark that is put at a position would change code, a formula or front matter. */
export function isInVerbatimText(state: EditorState, position: number): boolean {
  return isInVerbatimBlock(state, position) || isWithin(state, position, 0, VERBATIM_WORDS);
}

/** Return whether a node with some name holds a position. `side` says which of its edges counts, if any. */
function isWithin(state: EditorState, position: number, side: -1 | 0 | 1, names: RegExp): boolean {
  // Code in a known language has a tree of its own, so the search goes down from Markdown's and not up.
  const cursor = syntaxTree(state).cursor();
  while (cursor.enter(position, side)) {
    if (names.test(cursor.name)) return true;
  }
  return false;
}

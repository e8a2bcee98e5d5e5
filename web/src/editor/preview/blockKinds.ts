/** Telling which nodes of a note are rendered as blocks. */

import type { EditorState } from "@codemirror/state";
import type { SyntaxNodeRef } from "@lezer/common";
import { CALLOUT_MARK } from "../../markdown/syntax/callouts";

/**
 * What a block shows while it is edited.
 *
 * A `drawing`, which is a formula or a diagram, stays under its text. An `embed` is always under its own line, so that
 * nothing moves when the cursor comes. The others give way to their text.
 */
type BlockKind = "frontMatter" | "layout" | "drawing" | "embed";

/** A longer block stays text, which CodeMirror draws only as far as it is in view. */
const LONGEST_BLOCK = 30_000;
const CALLOUT_START = new RegExp(`^>[ \\t]*${CALLOUT_MARK.source}`);
const DIAGRAM_START = /^[`~]{3,}[ \t]*mermaid\b/i;
const OPENING_LENGTH = 220;

/** Return the kind of block that a node is rendered as, or null if it is not. */
export function blockKindOf(state: EditorState, node: SyntaxNodeRef): BlockKind | null {
  if (node.to - node.from > LONGEST_BLOCK) return null;
  switch (node.name) {
    case "FrontMatter":
      return "frontMatter";
    case "Table":
      return "layout";
    case "Blockquote":
      return CALLOUT_START.test(openingOf(state, node)) ? "layout" : null;
    case "FencedCode":
      return DIAGRAM_START.test(openingOf(state, node)) && isClosedCode(node) ? "drawing" : null;
    case "MathsBlock":
      return "drawing";
    case "Maths":
      return openingOf(state, node).startsWith("$$") && hasLinesToItself(state, node) ? "drawing" : null;
    default:
      return isEmbed(state, node) && hasLinesToItself(state, node) ? "embed" : null;
  }
}

/** Return whether a node is `![[name]]` or `![label](path)`. */
export function isEmbed(state: EditorState, node: SyntaxNodeRef): boolean {
  if (node.name === "Image") return node.node.getChild("URL") !== null;
  return node.name === "WikiLink" && state.sliceDoc(node.from, node.from + 1) === "!";
}

/** Return whether some fenced code has its closing fence. */
export function isClosedCode(node: SyntaxNodeRef): boolean {
  const last = node.node.lastChild;
  return last?.name === "CodeMark" && last.from > node.from;
}

function openingOf(state: EditorState, node: SyntaxNodeRef): string {
  return state.sliceDoc(node.from, Math.min(node.to, node.from + OPENING_LENGTH));
}

function hasLinesToItself(state: EditorState, node: SyntaxNodeRef): boolean {
  const before = state.sliceDoc(state.doc.lineAt(node.from).from, node.from);
  const after = state.sliceDoc(node.to, state.doc.lineAt(node.to).to);
  return before.trim() === "" && after.trim() === "";
}

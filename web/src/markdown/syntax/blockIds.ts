/** The `^id` that ends a block, by which a link can name it. It is not shown. */

import type { MarkdownIt, StateCore } from "markdown-it";
import { envOf } from "./rules";

/** Matches an id at the end of a block's text. Its group is the id. */
export const BLOCK_ID = /(?<=^|\s|\]\])\^([A-Za-z0-9-]{1,100})$/;

/** Teach a parser to hide the ids of a note's blocks. */
export function blockIds(parser: MarkdownIt) {
  parser.core.ruler.before("inline", "block_ids", hideBlockIds);
}

/** Take the id from the end of each block. */
function hideBlockIds(state: StateCore) {
  if (!envOf(state).isNote || state.inlineMode) return;
  for (const token of state.tokens) {
    if (token.type === "inline") token.content = token.content.replace(BLOCK_ID, "").trimEnd();
  }
}

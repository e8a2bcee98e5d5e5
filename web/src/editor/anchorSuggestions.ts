/** The headings and blocks that are offered after the `#` of a wiki-link. */

import type { EditorState } from "@codemirror/state";
import { itemInReply } from "../api/cache";
import { callOperation } from "../api/client";
import { blockIdsOf, headingsOf } from "../markdown/anchors";
import { editedItemId } from "./editedItem";
import { asLabel } from "./linkText";

const MAX_SUGGESTIONS = 50;

/** A heading or a block. `anchor` is what a link has after its `#`. */
type AnchorSuggestion = { label: string; detail: string; anchor: string };

/** Return the headings of the item with this name that have what was typed, or after a `^` its named blocks. */
export async function findAnchors(state: EditorState, name: string, typed: string): Promise<AnchorSuggestion[]> {
  const text = await fetchText(state, name.trim());
  const all = typed.startsWith("^") ? blocksIn(text) : headingsIn(text);
  const wanted = typed.trim().toLowerCase();
  return all.filter(({ label }) => label.toLowerCase().includes(wanted)).slice(0, MAX_SUGGESTIONS);
}

/** Return the text of the item that a name means, which is the editor's own if there is no name. */
async function fetchText(state: EditorState, name: string): Promise<string> {
  if (!name) return state.doc.toString();
  const { id } = await callOperation("resolve_link", { target: name, from_id: state.facet(editedItemId) });
  if (!id) return "";
  return itemInReply(await callOperation("get", { id }))?.content ?? "";
}

/** Return a text's headings. An anchor leaves out what would end its link, as headings are found by their letters. */
function headingsIn(text: string): AnchorSuggestion[] {
  const headings = headingsOf(text).map((heading) => ({
    label: heading.text,
    detail: `H${heading.level}`,
    anchor: asLabel(heading.anchor.replace(/^\^+/, "")),
  }));
  return headings.filter(({ anchor }) => anchor);
}

function blocksIn(text: string): AnchorSuggestion[] {
  return blockIdsOf(text).map((block) => ({ label: `^${block.id}`, detail: block.text, anchor: `^${block.id}` }));
}

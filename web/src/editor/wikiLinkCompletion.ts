/** Completing wiki-links in the editor. */

import { CompletionContext, completionStatus } from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { callOperation } from "../api/client";
import type { Hit } from "../api/types";
import { displayName } from "../format/text";

const OPENING = "[[";
const CLOSING = "]]";
/** Matches the opening brackets of a link, and as much of its target as has been typed. */
const UNFINISHED_LINK = /\[\[[^[\]|\n]{0,200}/;

/** An item that is offered. `apply` is the text that choosing it puts after the opening brackets. */
type Suggestion = { label: string; detail?: string; apply: string };
/** The text that `UNFINISHED_LINK` matched, and where it stands. */
type UnfinishedLink = { from: number; to: number; text: string };

/** Return the extension with which Enter finishes a link even before its suggestions have come. */
export function wikiLinkEnterKey(): Extension {
  return Prec.highest(keymap.of([{ key: "Enter", run: handleEarlyEnter }]));
}

/** Return the items whose titles match the link that is being typed, or null if the cursor is not in one. */
export async function suggestItems(context: CompletionContext) {
  const link = context.matchBefore(UNFINISHED_LINK);
  if (!link) return null;
  const typedTitle = link.text.slice(OPENING.length);
  const found = await callOperation("find_titles", { text: typedTitle }).catch(() => null);
  const hits = found?.results ?? [];
  const isClosed = context.state.sliceDoc(context.pos, context.pos + CLOSING.length) === CLOSING;
  const options = hits.map((hit) => toSuggestion(hit, isClosed));
  return { from: link.from + OPENING.length, options, filter: false };
}

/** Return the suggestion for an item. It brings its own closing brackets unless the link has them. */
function toSuggestion(hit: Hit, isClosed: boolean): Suggestion {
  const label = displayName(hit).replace(/[[\]|]/g, " ");
  const closing = isClosed ? "" : CLOSING;
  return { label, detail: hit.path ?? undefined, apply: `${hit.id}|${label}${closing}` };
}

/** Make an Enter that comes before the suggestions take the first of them. Return whether the key was taken. */
function handleEarlyEnter(view: EditorView): boolean {
  const context = new CompletionContext(view.state, view.state.selection.main.head, false);
  const link = context.matchBefore(UNFINISHED_LINK);
  if (!link || link.text === OPENING || !completionStatus(view.state)) return false;
  acceptFirstSuggestion(view, context, link);
  return true;
}

/** Finish a link with the first suggestion, or start a new line if there is none. A link that has changed is left. */
async function acceptFirstSuggestion(view: EditorView, context: CompletionContext, link: UnfinishedLink) {
  const suggestions = await suggestItems(context);
  if (view.state.sliceDoc(link.from, link.to) !== link.text) return;
  const typedTitle = link.text.slice(OPENING.length);
  const insert = suggestions?.options[0]?.apply ?? `${typedTitle}\n`;
  view.dispatch({ changes: { from: link.from + OPENING.length, to: link.to, insert }, userEvent: "input.complete" });
}

/** Completing wiki-links in the editor: the item after `[[`, and its heading or block after `#`. */

import {
  type Completion,
  CompletionContext,
  type CompletionResult,
  closeCompletion,
  completionStatus,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { callOperation } from "../api/client";
import type { Hit } from "../api/types";
import { displayName } from "../format/text";
import { findAnchors } from "./anchorSuggestions";
import { editedItemId } from "./editedItem";
import { asLabel, fetchLinkName, isPlainName, labelBarAt } from "./linkText";
import { isInLiteralText } from "./literalText";
import { TrackedRange } from "./trackedRanges";

const OPENING = "[[";
const CLOSING = "]]";
/** Matches the opening brackets of a link, and as much of its target as has been typed. */
const UNFINISHED_LINK = /\[\[[^[\]|\n]{0,200}/;
/** Matches what a finished link has after the cursor. Its groups are the heading or block, and the label with its bar. */
const REST_OF_LINK = /^[^[\]|#\\\n]*(?:(#[^[\]|\\\n]+)|#)?(\\?\|[^[\]\n]*)?\]\]/;
const LONGEST_REST = 400;

/** Something that is offered. `write` puts the whole link in place of the text from its opening brackets to `to`. */
type Suggestion = Completion & { write: (view: EditorView, from: number, to: number) => void };

/** Return the extension with which Enter finishes a link even before its suggestions have come. */
export function wikiLinkEnterKey(): Extension {
  return Prec.highest(keymap.of([{ key: "Enter", run: handleEarlyEnter }]));
}

/** Return what the link that is being typed may lead to, or null if the cursor is not in one. */
export async function suggestLinks(context: CompletionContext): Promise<CompletionResult | null> {
  const link = context.matchBefore(UNFINISHED_LINK);
  if (!link || isInLiteralText(context.state, link.from)) return null;
  const suggestions = await findSuggestions(context.state, link.text);
  const options = suggestions.map<Completion>((suggestion) => ({
    ...suggestion,
    apply: (view, _completion, from) => suggestion.write(view, from - OPENING.length, view.state.selection.main.head),
  }));
  return { from: link.from + OPENING.length, options, filter: false };
}

/** Return the headings or blocks that match an unfinished link with a `#`, or else the items whose titles match it. */
async function findSuggestions(state: EditorState, unfinishedLink: string): Promise<Suggestion[]> {
  const typed = unfinishedLink.slice(OPENING.length);
  const hash = typed.indexOf("#");
  if (hash >= 0) {
    const name = typed.slice(0, hash);
    const anchors = await findAnchors(state, name, typed.slice(hash + 1)).catch(() => []);
    const suggestions = anchors.map<Suggestion>(({ anchor, ...shown }) => ({
      ...shown,
      write: (view, from, to) => writeLink(view, from, to, name, `#${anchor}`),
    }));
    if (suggestions.length > 0) return suggestions;
  }
  const found = await callOperation("find_titles", { text: typed }).catch(() => null);
  return (found?.results ?? []).map((hit) => ({
    label: displayName(hit),
    detail: hit.path ?? undefined,
    write: (view, from, to) => writeLinkToItem(view, from, to, hit),
  }));
}

/** Write a link to an item at once by its likeliest name, and mend it if the server says that another is needed. */
async function writeLinkToItem(view: EditorView, from: number, to: number, hit: Hit) {
  const fileName = hit.path?.split("/").at(-1)?.replace(/\.md$/, "");
  const usualName = fileName ?? hit.title;
  const guess = usualName && isPlainName(usualName) ? usualName : hit.id;
  const { end, fragment, ownLabel } = writeLink(view, from, to, guess);
  const written = new TrackedRange(view, from, end);
  const name = await fetchLinkName(hit.id, view.state.facet(editedItemId));

  const title = asLabel(displayName(hit));
  let mended = `[${asLabel(ownLabel) || title}](<${encodeURIComponent(hit.id)}${fragment}>)`;
  if (name !== null) {
    const needsLabel = name === hit.id && name !== title && !ownLabel;
    const label = needsLabel ? labelBarAt(view.state, written.from) + title : ownLabel;
    mended = OPENING + name + fragment + label + CLOSING;
  }
  const isRight = view.state.sliceDoc(written.from, written.to) === mended;
  if (written.isIntact && !isRight) written.replace(mended, "input.type");
  written.release();
}

/**
 * Write a link over an unfinished one, or over a finished one, and return its end and its parts after the name.
 *
 * A finished link keeps its label, and also its heading or block unless another is given.
 */
function writeLink(view: EditorView, from: number, to: number, name: string, newFragment?: string) {
  const rest = REST_OF_LINK.exec(view.state.sliceDoc(to, to + LONGEST_REST));
  const fragment = newFragment ?? rest?.[1] ?? "";
  const ownLabel = rest?.[2] ?? "";
  const insert = OPENING + name + fragment + ownLabel + CLOSING;
  const range = new TrackedRange(view, from, to + (rest?.[0].length ?? 0));
  range.replace(insert, "input.complete");
  range.release();
  return { end: from + insert.length, fragment, ownLabel };
}

/** Make an Enter that comes before the suggestions take the first of them. Return whether the key was taken. */
function handleEarlyEnter(view: EditorView): boolean {
  const context = new CompletionContext(view.state, view.state.selection.main.head, false);
  const link = context.matchBefore(UNFINISHED_LINK);
  if (!link || link.text === OPENING || isInLiteralText(view.state, link.from)) return false;
  const hasChosenAnother = (selectedCompletionIndex(view.state) ?? 0) > 0;
  if (!completionStatus(view.state) || hasChosenAnother) return false;
  closeCompletion(view);
  acceptFirstSuggestion(view, new TrackedRange(view, link.from, link.to), link.text);
  return true;
}

/** Finish a link with the first suggestion, or start a new line if there is none. A link that has changed is left. */
async function acceptFirstSuggestion(view: EditorView, link: TrackedRange, text: string) {
  const [first] = await findSuggestions(view.state, text);
  if (link.isIntact && first) {
    first.write(view, link.from, link.to);
  } else if (link.isIntact) {
    link.replace(`${text}\n`, "input.type");
  }
  link.release();
}

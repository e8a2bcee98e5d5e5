/** What can be done with an item. */

import { mayAnnotate } from "../account/permissions";
import type { Item } from "../api/types";
import { tagValues } from "../format/tags";

const PDF = "application/pdf";
const REFERENCE = "application/x-reference";
const HIGHLIGHT = "application/x-highlight";
/** The content types of the items that are joined into works. */
const WORK_TYPES = [REFERENCE, PDF, "text/html"];

/** Matches the end of the id of an item's part, or of one of its earlier versions. */
const PART_OR_VERSION_SUFFIX = /@(p\d+|V\{-?\d+\})$/;

/** Return whether an item's text comes from a file, a URL or a library, so that people write in its notes instead. */
export function followsSource(item: Item): boolean {
  return item.mirrored || isReference(item);
}

/** Return whether an item's title and content cannot be edited: it follows a source, or is a part or a past version. */
export function isReadOnly(item: Item): boolean {
  return followsSource(item) || PART_OR_VERSION_SUFFIX.test(item.id);
}

/** Return whether the user's grants let them tag, pin or annotate an item. */
export function mayAnnotateItem(item: Item): boolean {
  return mayAnnotate(item.id, tagValues(item.tags, "kind")[0] ?? "note");
}

/** Return whether the server has an item, if only as a stub. It does not have a new note until something is typed. */
export function isSaved(item: Item): boolean {
  return item.state !== "stub" || Boolean(item.created);
}

/** Return whether an item is a whole PDF, and so has an original to show. */
export function isPdf(item: Item): boolean {
  return item.mirrored && item.content_type === PDF && !PART_OR_VERSION_SUFFIX.test(item.id);
}

/** Return whether an item is the record of a work. */
export function isReference(item: Item): boolean {
  return item.content_type === REFERENCE;
}

/** Return whether an item may stand for a work, or be offered as a version of one. */
export function mayBeWork(item: Item): boolean {
  return WORK_TYPES.includes(item.content_type) && !PART_OR_VERSION_SUFFIX.test(item.id);
}

/** Return whether an item is words that someone marked in a source. */
export function isHighlight(item: Item): boolean {
  return item.content_type === HIGHLIGHT;
}

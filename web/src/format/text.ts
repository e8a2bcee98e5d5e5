/** Formatting text for display. */

import type { Hit } from "../api/types";
import { isCodeType } from "../markdown/languages";
import { onOneLine, plainText } from "./plainText";

const MAX_NAME_FROM_SUMMARY = 80;
/** Matches the line with which a page or a slide starts in a document's text. */
const PAGE_MARKER = /^\[(?:Page|Slide) \d+\]$/gm;
/** Matches the source of a diagram, which may have been cut short. */
const DIAGRAM = /```mermaid\b[^`]*(?:```|$)/g;

type Named = { id: string; title?: string; summary?: string };

/** Return what to call an item: its title, or else the start of its summary, or else its id. */
export function displayName(item: Named): string {
  if (item.title) return item.title;
  const summary = plainText(item.summary ?? "");
  return summary.slice(0, MAX_NAME_FROM_SUMMARY) || item.id;
}

/**
 * Return a hit's excerpt on one line, without the marks of Markdown. Code stays as it is.
 *
 * A diagram's source is left out, unless it has some of the `sought` words.
 */
export function plainExcerpt(hit: Hit, sought?: RegExp | null): string {
  const isCode = isCodeType(hit.content_type) && hit.location?.field !== "notes";
  if (isCode) return onOneLine(hit.excerpt);
  const excerpt = hit.excerpt.replace(DIAGRAM, (diagram) => (sought && diagram.search(sought) >= 0 ? diagram : " "));
  return plainText(excerpt.replace(PAGE_MARKER, ""));
}

/** Join the facts that are not empty, with a dot between them. */
export function joinFacts(facts: (string | null | undefined)[]): string {
  return facts.filter(Boolean).join(" · ");
}

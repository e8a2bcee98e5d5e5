/** Which items are shown as Markdown, and what of them. */

import type { Item } from "../api/types";

/** Matches the content types whose text is neither Markdown nor code. */
const PLAIN_TEXT_TYPE = /^(text\/(plain|vtt)|application\/pdf|image\/|audio\/|video\/)|presentation/;
const TOP_HEADING = /^# (.*)$/m;

/** Return whether the text of a content type is neither Markdown nor code. */
export function isPlainType(contentType: string): boolean {
  return PLAIN_TEXT_TYPE.test(contentType);
}

/** Return an item's Markdown with its first top heading blanked if that is the title, which is already shown above. */
export function contentWithoutTitle(item: Item): string {
  const heading = TOP_HEADING.exec(item.content)?.[1];
  if (heading?.trim() !== item.title) return item.content;
  return item.content.replace(TOP_HEADING, "");
}

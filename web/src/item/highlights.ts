/** Reading, opening and quoting highlights. */

import { useOperation } from "../api/cache";
import { callOperation } from "../api/client";
import type { Item, Schema } from "../api/types";
import { tagValues } from "../format/tags";
import { itemUrl } from "../navigation/urls";
import { errorMessage, notify, notifyError } from "../state/notices";

export type Highlight = Schema<"HighlightDetails">;

const MAX_HIGHLIGHTS = 1000;

/** Return the highlights of a source, or of all the versions of a work, in reading order. Undefined while they load. */
export function useHighlights(id: string | null) {
  return useOperation("list_highlights", id ? { id, limit: MAX_HIGHLIGHTS } : null).data;
}

/** Return the highlight that an item is. It is undefined for other items, and for one whose source the store lacks. */
export function useHighlightOf(item: Item | undefined): Highlight | undefined {
  const sourceId = tagValues(item?.tags ?? {}, "highlight_of")[0] ?? null;
  return useHighlights(sourceId)?.results.find((highlight) => highlight.id === item?.id);
}

/** Return the URL that opens a highlight's source at its words, or the highlight itself if the store has no source. */
export function highlightUrl(highlight: Highlight): string {
  if (!highlight.source_id) return itemUrl(highlight.id);
  return itemUrl(highlight.source_id, { page: highlight.page, quote: highlight.text, before: highlight.before });
}

/** Return where a highlight is as a citation gives it, such as "p. 213", or "" if that is not known. */
export function locatorOf(highlight: Highlight): string {
  const page = highlight.printed_page ?? highlight.page;
  if (page) return `p. ${page}`;
  return highlight.location ? `loc. ${highlight.location}` : "";
}

/** Put a highlight on the clipboard as a quotation with its citation, and say so. */
export async function copyCited(highlight: Highlight) {
  if (!isSecureContext) {
    notifyError("Browsers let a page copy only over HTTPS or from this machine. Select the words, and copy them.");
    return;
  }
  try {
    const citation = citationOf(highlight);
    // Safari lets a page copy only during the click, so the clipboard is handed a promise.
    const text = citation.then((cited) => new Blob([`"${highlight.text}" ${cited}`], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    notify(`Copied, with ${await citation}.`);
  } catch (error) {
    notifyError(`It was not copied. ${errorMessage(error)}`);
  }
}

/** Return a citation such as `[@smith2004, p. 3]`. A source that has no key is linked to, or else named. */
async function citationOf(highlight: Highlight): Promise<string> {
  const { source_id } = highlight;
  const locator = locatorOf(highlight);
  const suffix = locator && `, ${locator}`;
  if (!source_id) return `(${highlight.source_title}${suffix})`;
  const key = await citationKeyOf(source_id);
  return key ? `[@${key}${suffix}]` : `([[${source_id}]]${suffix})`;
}

/** Return the citation key of an item's work, if that has a record. */
async function citationKeyOf(id: string): Promise<string | undefined> {
  const source = (await callOperation("get", { id })) as Partial<Item>;
  const workId = tagValues(source.tags ?? {}, "same_work_as")[0];
  const work = workId ? ((await callOperation("get", { id: workId })) as Partial<Item>) : source;
  return tagValues(work.tags ?? {}, "citekey")[0];
}

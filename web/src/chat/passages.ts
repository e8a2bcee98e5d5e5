/** Telling which passage each link in an answer stands for. A model names only the item, and may cite it twice. */

import type { Place } from "../navigation/urls";
import { type Entry, parseJson } from "./entries";

const WORD = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|[\p{L}\p{N}]{2,}/gu;
const STEM_LENGTH = 5;

/** A passage that a search gave. `names` are what a link may call its item. */
export type FoundPassage = { id: string; names: string[]; place: Place; text: string };

/** Return the passages in the results of a turn's tools, in their order. One that came twice has its longer text. */
export function foundPassages(entries: Entry[]): FoundPassage[] {
  const passages = new Map<string, FoundPassage>();
  for (const entry of entries) {
    const hits = parseJson(entry.toolCall?.result ?? "")?.results;
    if (!Array.isArray(hits)) continue;
    for (const hit of hits) {
      if (!hit?.location) continue;
      const key = JSON.stringify([hit.id, hit.location]);
      const text = String(hit.content ?? hit.excerpt ?? "");
      if (text.length < (passages.get(key)?.text.length ?? 0)) continue;
      passages.set(key, { id: hit.id, names: [hit.id, hit.source, hit.title], place: hit.location, text });
    }
  }
  return [...passages.values()];
}

/**
 * Return the passage that a link most likely cites: the one with most of the words around it. Undefined if its item
 * has none.
 *
 * Of passages that fit equally, it is the first that is not among those `alreadyCited`.
 */
export function choosePassage(
  target: string,
  claim: string,
  passages: FoundPassage[],
  alreadyCited: Set<FoundPassage>,
): FoundPassage | undefined {
  const candidates = passages.filter((passage) => isNamedBy(target, passage));
  const claimWords = wordsOf(claim);
  const ranked = candidates.map((passage) => ({
    passage,
    shared: [...wordsOf(passage.text)].filter((word) => claimWords.has(word)).length,
    isCited: alreadyCited.has(passage),
  }));
  ranked.sort((a, b) => b.shared - a.shared || Number(a.isCited) - Number(b.isCited));
  return ranked[0]?.passage;
}

/** Return whether a link's target is a passage's item, or the page of it that the passage is on. */
function isNamedBy(target: string, passage: FoundPassage): boolean {
  return passage.names.some((name) => target === name || target === `${name}#page=${passage.place.page}`);
}

/** Return the starts of a text's words, so that "ferments" meets "fermented". Chinese and Japanese go by characters. */
function wordsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(WORD) ?? [];
  return new Set(words.map((word) => word.slice(0, STEM_LENGTH)));
}

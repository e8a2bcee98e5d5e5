/** Which entries match the words in a page's search box. */

/** Return whether some texts hold all the words of a search, in any case and if only as parts of words. */
export function hasWords(texts: string[], searchText: string): boolean {
  const allText = texts.join(" ").toLowerCase();
  const words = searchText.toLowerCase().split(/\s+/);
  return words.every((word) => allText.includes(word));
}

/** Return what the server's search found, followed by the other entries that have the search's words. */
export function withOtherMatches<Entry extends { id: string }>(found: Entry[], matching: Entry[]): Entry[] {
  const foundIds = new Set(found.map((entry) => entry.id));
  return [...found, ...matching.filter((entry) => !foundIds.has(entry.id))];
}

/** Marking a query's words in the results. */

import type { ReactNode } from "react";

const WORD = /[\p{L}\p{N}]{2,}/gu;
const STOP_WORD = /^(the|and|for|how|what|do|to|of|in|is)$/i;
const MAX_UNSTEMMED_LENGTH = 4;
const CHARACTERS_BEFORE_MATCH = 30;

/** Return a pattern that captures the words that start like a query's, or null if the query has none worth marking. */
export function queryPattern(query: string): RegExp | null {
  const words = query.match(WORD) ?? [];
  const keywords = words.filter((word) => !STOP_WORD.test(word));
  if (keywords.length === 0) return null;
  const anyStem = keywords.map(stem).join("|");
  return new RegExp(`(?<![a-z])((?:${anyStem})[a-z]*)`, "iu");
}

/** Return a text from a word shortly before a pattern's first match, with an ellipsis for what is left out. */
export function skipToFirstMatch(text: string, pattern: RegExp | null): string {
  if (!pattern) return text;
  const firstMatch = text.search(pattern);
  const space = text.lastIndexOf(" ", firstMatch - CHARACTERS_BEFORE_MATCH);
  if (space < 0) return text;
  return `…${text.slice(space + 1)}`;
}

/** Return a text with each word that a `queryPattern` captures in a `mark` element. */
export function highlightMatches(text: string, pattern: RegExp | null): ReactNode {
  if (!pattern) return text;
  const nodes: ReactNode[] = [];
  for (const [position, piece] of text.split(pattern).entries()) {
    // Splitting by a pattern with one group puts what it captures at the odd positions.
    const isMatch = position % 2 === 1;
    nodes.push(isMatch ? <mark key={position}>{piece}</mark> : piece);
  }
  return nodes;
}

/** Return a word without its English ending, unless it is short. */
function stem(word: string): string {
  if (word.length <= MAX_UNSTEMMED_LENGTH) return word;
  return word.replace(/(ing|ed|es|s)$/i, "");
}

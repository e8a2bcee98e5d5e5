/** Finding and marking a query's words in a text. */

import type { ReactNode } from "react";

const WORD = /[\p{L}\p{M}\p{N}]{2,}/gu;
const STOP_WORD = /^(the|and|for|how|what|when|where|why|who|does|do|to|of|in|on|an|at|it|is|are|with)$/i;
/** The letters of the scripts that put spaces between words. In others, a word may start and end anywhere. */
const SPACED_LETTER = "[\\p{Script=Latin}\\p{Script=Greek}\\p{Script=Cyrillic}]";
const MAX_UNSTEMMED_LENGTH = 4;
const CHARACTERS_BEFORE_MATCH = 30;
/** Words within this many characters are seen together. */
const GLANCE_LENGTH = 120;

/** A word that a query's pattern has matched, and its offset in the text. */
type WordMatch = { word: string; start: number };

/**
 * Return a global pattern that captures the words that start like a query's, or null if it has none worth marking.
 */
export function queryPattern(query: string): RegExp | null {
  const keywords = keywordsOf(query);
  if (keywords.length === 0) return null;
  const anyStem = keywords.map(stem).join("|");
  return new RegExp(`(?<!${SPACED_LETTER})((?:${anyStem})${SPACED_LETTER}*)`, "giu");
}

/** Return whether a query has words worth marking, and a text has them all. */
export function hasAllWords(text: string, query: string): boolean {
  const keywords = keywordsOf(query);
  return keywords.length > 0 && keywords.every((word) => queryPattern(word)?.test(text));
}

/** Return the match from which the most different words are seen at a glance. Of equals, it is the first. */
export function bestMatch<Match extends WordMatch>(matches: Match[]): Match | undefined {
  let best: Match | undefined;
  let mostWords = 0;
  for (const [position, match] of matches.entries()) {
    const following = matches.slice(position, position + GLANCE_LENGTH);
    const near = following.filter((other) => other.start - match.start < GLANCE_LENGTH);
    const words = new Set(near.map((other) => stem(other.word.toLowerCase())));
    if (words.size > mostWords) {
      best = match;
      mostWords = words.size;
    }
  }
  return best;
}

/** Return a text from a word shortly before a pattern's best match, with an ellipsis for what is left out. */
export function skipToBestMatch(text: string, pattern: RegExp | null): string {
  if (!pattern) return text;
  const matches = Array.from(text.matchAll(pattern), (match) => ({ word: match[0], start: match.index }));
  const start = bestMatch(matches)?.start ?? 0;
  if (start <= CHARACTERS_BEFORE_MATCH) return text;
  const space = text.lastIndexOf(" ", start - CHARACTERS_BEFORE_MATCH);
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

/** Return the words of a query that are worth marking. */
function keywordsOf(query: string): string[] {
  const words = query.match(WORD) ?? [];
  return words.filter((word) => !STOP_WORD.test(word));
}

/** Return a word without its English ending, unless it is short. */
function stem(word: string): string {
  if (word.length <= MAX_UNSTEMMED_LENGTH) return word;
  return word.replace(/(?<=...)(ing|ed|es|s)$/i, "");
}

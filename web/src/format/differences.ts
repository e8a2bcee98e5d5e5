/** Finding where two texts differ. */

import { diffIndices } from "node-diff3";

/** Some text to put in place of the characters between two offsets. */
export type Replacement = { from: number; to: number; insert: string };

/** Matches a word, a run of spaces, or any one other character. Scripts without spaces count by the character. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}\p{M}]+| +|./gsu;
/** A longer stretch is not compared word by word, which could take seconds. */
export const MAX_WORDWISE_LENGTH = 20_000;
/** How many characters are compared at once. */
const BLOCK_LENGTH = 1024;

/** Split a text into lines, each with its line break. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Split a text into its words and what lies between them. */
export function splitWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** Return the one replacement that turns a text into another and leaves their common start and end alone. */
export function oneReplacement(before: string, after: string): Replacement {
  const start = commonLength(before, after, (text, from, to) => text.slice(from, to));
  const end = commonLength(before.slice(start), after.slice(start), (text, from, to) =>
    text.slice(Math.max(text.length - to, 0), text.length - from),
  );
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

/** Return a text with a replacement made in it. */
export function replaced(text: string, { from, to, insert }: Replacement): string {
  return text.slice(0, from) + insert + text.slice(to);
}

/** Return small replacements that together turn a text into another. Their offsets are all in the first text. */
export function smallReplacements(before: string, after: string): Replacement[] {
  const whole = oneReplacement(before, after);
  if (whole.from === whole.to || !whole.insert) return [whole];
  const replacements: Replacement[] = [];
  for (const ofLines of compare(before, { from: 0, to: before.length, insert: after }, splitLines)) {
    const isLong = Math.max(ofLines.to - ofLines.from, ofLines.insert.length) > MAX_WORDWISE_LENGTH;
    const ofWords = isLong ? [ofLines] : compare(before, ofLines, splitWords);
    for (const { from, to, insert } of ofWords) {
      const inner = oneReplacement(before.slice(from, to), insert);
      replacements.push({ from: from + inner.from, to: from + inner.to, insert: inner.insert });
    }
  }
  return replacements;
}

/** Divide a replacement into those of its lines or words that really change. */
function compare(text: string, whole: Replacement, split: (text: string) => string[]): Replacement[] {
  const pieces = split(text.slice(whole.from, whole.to));
  const replacements: Replacement[] = [];
  let from = whole.from;
  let piecesPassed = 0;
  for (const difference of diffIndices(pieces, split(whole.insert))) {
    const [firstPiece] = difference.buffer1;
    from += pieces.slice(piecesPassed, firstPiece).join("").length;
    piecesPassed = firstPiece;
    const to = from + difference.buffer1Content.join("").length;
    replacements.push({ from, to, insert: difference.buffer2Content.join("") });
  }
  return replacements;
}

/** Count the characters that two texts share at one end. `slice` takes some, counting from that end. */
function commonLength(one: string, other: string, slice: (text: string, from: number, to: number) => string): number {
  const limit = Math.min(one.length, other.length);
  let length = 0;
  for (const step of [BLOCK_LENGTH, 1]) {
    while (length + step <= limit && slice(one, length, length + step) === slice(other, length, length + step)) {
      length += step;
    }
  }
  return length;
}

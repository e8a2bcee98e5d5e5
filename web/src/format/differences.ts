/** Finding where two texts differ. */

import { diffArrays } from "diff";

/** Some text to put in place of the characters between two offsets. */
export type Replacement = { from: number; to: number; insert: string };

/** The scripts that have no spaces, in which each character counts as a word. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
/** Matches a line break, a run of other spaces, or a word with its punctuation. */
const WORD = new RegExp(String.raw`\n|[^\S\n]+|[${UNSPACED}]|[^\s${UNSPACED}]+`, "gu");
/** A comparison's time grows with the square of the pieces that differ, so with more than these it is given up. */
const MAX_CHANGED_LINES = 3000;
const MAX_CHANGED_WORDS = 600;
/** Changed lines are compared word by word until this many characters have been. */
const MAX_WORDWISE_LENGTH = 100_000;
/** How many characters are compared at once. */
const BLOCK_LENGTH = 1024;

/** Split a text into lines, each with its line break. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Split a text into its words and what lies between them. */
function splitWords(text: string): string[] {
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

/** Return the replacements of whole lines that turn a text into another. Their offsets are all in the first text. */
export function lineReplacements(before: string, after: string): Replacement[] {
  return compare(splitLines(before), splitLines(after), MAX_CHANGED_LINES);
}

/** Return the replacements of whole words that turn a text into another. Their offsets are all in the first text. */
export function wordReplacements(before: string, after: string): Replacement[] {
  const replacements: Replacement[] = [];
  let comparedLength = 0;
  for (const ofLines of lineReplacements(before, after)) {
    const oldLines = before.slice(ofLines.from, ofLines.to);
    const maxChanges = comparedLength < MAX_WORDWISE_LENGTH ? MAX_CHANGED_WORDS : 0;
    comparedLength += oldLines.length;
    for (const { from, to, insert } of compare(splitWords(oldLines), splitWords(ofLines.insert), maxChanges)) {
      replacements.push({ from: ofLines.from + from, to: ofLines.from + to, insert });
    }
  }
  return replacements;
}

/** Return small replacements that together turn a text into another. Their offsets are all in the first text. */
export function smallReplacements(before: string, after: string): Replacement[] {
  const whole = oneReplacement(before, after);
  if (whole.from === whole.to || !whole.insert) return [whole];
  return wordReplacements(before, after).map(({ from, to, insert }) => {
    const inner = oneReplacement(before.slice(from, to), insert);
    return { from: from + inner.from, to: from + inner.to, insert: inner.insert };
  });
}

/** Return the replacements that turn some lines or words into others. If too many differ, there is only one. */
function compare(before: string[], after: string[], maxChanges: number): Replacement[] {
  const changes = diffArrays(before, after, { maxEditLength: maxChanges });
  if (!changes) return [replacementOfMiddle(before, after)];
  const replacements: Replacement[] = [];
  let offset = 0;
  for (const { value, added, removed } of changes) {
    const text = value.join("");
    const from = offset;
    if (!added) offset += text.length;
    if (!added && !removed) continue;
    const insert = added ? text : "";
    const last = replacements.at(-1);
    if (last?.to === from) {
      last.to = offset;
      last.insert += insert;
    } else {
      replacements.push({ from, to: offset, insert });
    }
  }
  return replacements;
}

/** Return the replacement of all but the lines or words with which two texts both start and end. */
function replacementOfMiddle(before: string[], after: string[]): Replacement {
  const limit = Math.min(before.length, after.length);
  let start = 0;
  while (start < limit && before[start] === after[start]) start += 1;
  let end = 0;
  while (start + end < limit && before.at(-1 - end) === after.at(-1 - end)) end += 1;
  const from = before.slice(0, start).join("").length;
  const to = from + before.slice(start, before.length - end).join("").length;
  return { from, to, insert: after.slice(start, after.length - end).join("") };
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

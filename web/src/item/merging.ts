/** Merging two edits of one text, first by lines and then by words. */

import { diff3MergeRegions } from "node-diff3";
import { MAX_WORDWISE_LENGTH, replaced, splitLines, splitWords } from "../format/differences";

/** A text as both sides found it, as the user has it, and as someone else has saved it. */
export type Sides = { base: string; mine: string; theirs: string };

/** A place that both sides have changed, and its offset in their text. */
type Meeting = Sides & { theirOffset: number };

/** A place where the two changes cannot both hold, and its offset in the merged text. Only the user can settle it. */
export type Overlap = Meeting & { offset: number };

/** A merged text, which has the user's side of each overlap. */
export type Merge = { text: string; overlaps: Overlap[] };

/** What to keep of an overlap. */
export type Choice = "mine" | "theirs" | "both";

/** Overlaps on one line with no more characters than this between them are asked about as one. */
const MAX_GAP_IN_OVERLAP = 12;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

/** Merge two edits of a note's text. */
export function mergeText(sides: Sides): Merge {
  if (sides.theirs === sides.base) return { text: sides.mine, overlaps: [] };
  const merge: Merge = { text: "", overlaps: [] };
  const endOfTheirs = sides.theirs.trimEnd().length;
  for (const piece of divide({ ...sides, theirOffset: 0 }, splitLines).flatMap(divideByWords)) {
    if (typeof piece === "string") {
      merge.text += piece;
      continue;
    }
    const isAtEnd = piece.theirOffset + piece.theirs.length >= endOfTheirs;
    const isAtLineStart = piece.theirOffset === 0 || sides.theirs[piece.theirOffset - 1] === "\n";
    const joined = piece.base ? joinChanges(piece) : joinInsertions(piece, isAtEnd, isAtLineStart);
    if (joined === null) {
      addOverlap(merge, piece, sides.theirs);
    } else {
      merge.text += joined;
    }
  }
  return merge;
}

/** Merge two edits of a title. If they meet anywhere, the whole title is the overlap. */
export function mergeTitle(sides: Sides): Merge {
  const whole = { ...sides, theirOffset: 0 };
  const pieces = divide(whole, splitWords);
  if (pieces.every((piece) => typeof piece === "string")) return { text: pieces.join(""), overlaps: [] };
  return { text: sides.mine, overlaps: [{ ...whole, offset: 0 }] };
}

/** Return the text from which a merged one starts: theirs, without their side of the overlaps that are still open. */
export function baseAfterMerge(theirs: string, overlaps: Overlap[]): string {
  let base = theirs;
  for (const overlap of overlaps.toReversed()) {
    const from = overlap.theirOffset;
    base = replaced(base, { from, to: from + overlap.theirs.length, insert: overlap.base });
  }
  return base;
}

/** Return the text that a choice puts in an overlap. */
export function chosenText(overlap: Sides, choice: Choice): string {
  if (choice !== "both") return overlap[choice];
  const { mine, theirs } = overlap;
  if (!mine.trim()) return theirs;
  if (!theirs.trim()) return mine;
  if (mine.endsWith("\n") || theirs.startsWith("\n")) return mine + theirs;
  const hasLines = mine.includes("\n") || theirs.includes("\n");
  return hasLines ? `${mine}\n${theirs}` : `${mine} / ${theirs}`;
}

/** Divide a text, by lines or by words, into merged pieces and the places where different changes meet. */
function divide(whole: Meeting, split: (text: string) => string[]): (string | Meeting)[] {
  const theirPieces = split(whole.theirs);
  return diff3MergeRegions(split(whole.mine), split(whole.base), theirPieces).map((region) => {
    if (region.stable) return region.bufferContent.join("");
    const mine = region.aContent.join("");
    const theirs = region.bContent.join("");
    if (mine === theirs) return mine;
    const theirOffset = whole.theirOffset + theirPieces.slice(0, region.bStart).join("").length;
    return { base: region.oContent.join(""), mine, theirs, theirOffset };
  });
}

/** Divide lines that both sides have changed further, unless there are too many. */
function divideByWords(piece: string | Meeting): (string | Meeting)[] {
  if (typeof piece === "string") return [piece];
  const isLong = piece.base.length > MAX_WORDWISE_LENGTH;
  return isLong ? [piece] : divide(piece, splitWords);
}

/** Join two changes of some words if one only adds to them or to the other, and otherwise return null. */
function joinChanges({ base, mine, theirs }: Sides): string | null {
  if (opensWith(theirs, base)) return mine + theirs.slice(base.length);
  if (opensWith(mine, base)) return theirs + mine.slice(base.length);
  if (closesWith(theirs, base)) return theirs.slice(0, -base.length) + mine;
  if (closesWith(mine, base)) return mine.slice(0, -base.length) + theirs;
  return longerIfItHoldsOther(mine, theirs);
}

/** Join what both sides have inserted in one place, or return null if both put words in the middle of a line. */
function joinInsertions({ mine, theirs }: Sides, isAtEnd: boolean, isAtLineStart: boolean): string | null {
  const longer = longerIfItHoldsOther(mine, theirs);
  if (longer !== null) return longer;
  if (theirs.startsWith("\n")) return mine + theirs;
  if (isAtLineStart && mine.endsWith("\n")) return mine + theirs;
  if (isAtLineStart && isAtEnd) return `${mine}\n${theirs}`;
  if (mine.startsWith("\n") || (isAtLineStart && theirs.endsWith("\n"))) return theirs + mine;
  if (!isAtEnd) return null;
  const hasSpace = mine.endsWith(" ") || theirs.startsWith(" ");
  return hasSpace ? mine + theirs : `${mine} ${theirs}`;
}

/** Return the one of two texts that says what the other does and goes on, or null if neither does. */
function longerIfItHoldsOther(mine: string, theirs: string): string | null {
  if (LETTER_OR_DIGIT.test(theirs) && opensWith(mine, theirs)) return mine;
  if (LETTER_OR_DIGIT.test(mine) && opensWith(theirs, mine)) return theirs;
  return null;
}

/** Return whether a text starts with another, and no word runs on past that. */
function opensWith(text: string, opening: string): boolean {
  return text.startsWith(opening) && !isInsideWord(text, opening.length);
}

/** Return whether a text ends with another, and no word runs into that. */
function closesWith(text: string, ending: string): boolean {
  return text.endsWith(ending) && !isInsideWord(text, text.length - ending.length);
}

/** Return whether an offset lies between two characters of one word. */
function isInsideWord(text: string, offset: number): boolean {
  const around = text.charAt(offset - 1) + text.charAt(offset);
  return around.length === 2 && splitWords(around).length === 1 && LETTER_OR_DIGIT.test(around);
}

/** Add an overlap to the end of a merge. If the last one is close, that grows to take it in. */
function addOverlap(merge: Merge, meeting: Meeting, theirText: string) {
  const offset = merge.text.length;
  merge.text += meeting.mine;
  const last = merge.overlaps.at(-1);
  if (last) {
    const myGap = merge.text.slice(last.offset + last.mine.length, offset);
    const theirGap = theirText.slice(last.theirOffset + last.theirs.length, meeting.theirOffset);
    if (myGap.length <= MAX_GAP_IN_OVERLAP && !myGap.includes("\n")) {
      last.base += theirGap + meeting.base;
      last.mine += myGap + meeting.mine;
      last.theirs += theirGap + meeting.theirs;
      return;
    }
  }
  merge.overlaps.push({ ...meeting, offset });
}

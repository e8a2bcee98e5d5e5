/**
 * Merging two edits of one text.
 *
 * Each side's changes are made where the other side has changed nothing nearby. A word, which is all that stands between
 * two spaces, is never put together from both. Whatever is in doubt is an overlap, for the user to settle.
 */

import { lineReplacements, replaced, wordReplacements } from "../format/differences";
import { joinAddedLines } from "./addedLines";
import { divide, type Meeting, type Sides } from "./meetings";

/** A place where the two changes cannot both hold, and its offset in the merged text. Only the user can settle it. */
export type Overlap = Meeting & { offset: number };

/** A merged text, which has the user's side of each overlap. */
export type Merge = { text: string; overlaps: Overlap[] };

/** What to keep of an overlap. */
export type Choice = "mine" | "theirs" | "both";

/** Overlaps on one line with no more characters than this between them are asked about as one. */
const MAX_GAP_IN_OVERLAP = 12;

/** Merge two edits of a note's text, word by word. */
export function mergeText(sides: Sides): Merge {
  if (sides.theirs === sides.base) return { text: sides.mine, overlaps: [] };
  const merge: Merge = { text: "", overlaps: [] };
  for (const piece of divide(sides, wordReplacements)) {
    if (typeof piece === "string") {
      merge.text += piece;
      continue;
    }
    const joined = joinAddedLines(piece, sides.theirs);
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
  const text = unlessTheyMeet(divide(sides, wordReplacements));
  if (text !== null) return { text, overlaps: [] };
  return { text: sides.mine, overlaps: [{ ...sides, theirOffset: 0, offset: 0 }] };
}

/** Merge two edits of code, line by line. It returns null if they meet anywhere. */
export function mergeCode(sides: Sides): string | null {
  return unlessTheyMeet(divide(sides, lineReplacements));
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

/** Return the pieces of a merge as one text, or null if one of them is a meeting. */
function unlessTheyMeet(pieces: (string | Meeting)[]): string | null {
  return pieces.every((piece) => typeof piece === "string") ? pieces.join("") : null;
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

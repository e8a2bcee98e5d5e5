/** Settling a meeting of two edits without asking, which is safe when one of them only adds lines of its own. */

import type { Meeting } from "./meetings";

/** Where a meeting lies in its line and its text. */
type Place = {
  startsLine: boolean;
  /** Whether a line break or the end of the text comes next. */
  endsLine: boolean;
  /** Whether a line starts where it ends. */
  precedesLine: boolean;
  endsText: boolean;
};

const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

/** Return one side's text with the lines that the other has added before or after it, or null if neither only did that. */
export function joinAddedLines(meeting: Meeting, theirText: string): string | null {
  const { base, mine, theirs, theirOffset } = meeting;
  const [shorter, longer] = mine.length < theirs.length ? [mine, theirs] : [theirs, mine];
  const isSameTyping = !base.includes(shorter) && LETTER_OR_DIGIT.test(shorter) && longer.startsWith(shorter);
  if (isSameTyping) {
    const goesOnInNewLine = shorter.endsWith("\n") || longer[shorter.length] === "\n";
    return goesOnInNewLine && !base.includes("\n") ? longer : null;
  }

  const startsLine = theirOffset === 0 || theirText[theirOffset - 1] === "\n";
  const next = theirText[theirOffset + theirs.length];
  const place = {
    startsLine,
    endsLine: next === undefined || next === "\n",
    precedesLine: base ? base.endsWith("\n") : startsLine,
    endsText: next === undefined,
  };
  return (
    withLinesAfter(mine, additionAfter(base, theirs), place) ??
    withLinesBefore(mine, additionBefore(base, theirs), place) ??
    withLinesAfter(theirs, additionAfter(base, mine), place) ??
    withLinesBefore(theirs, additionBefore(base, mine), place)
  );
}

/** Return what a side has added after the base, or "" if it has done more than that. */
function additionAfter(base: string, side: string): string {
  return side.startsWith(base) ? side.slice(base.length) : "";
}

/** Return what a side has added before the base, or "" if it has done more than that. */
function additionBefore(base: string, side: string): string {
  return side.endsWith(base) ? side.slice(0, side.length - base.length) : "";
}

/** Return a text followed by an addition, or null if that would not be lines of its own there. */
function withLinesAfter(text: string, addition: string, place: Place): string | null {
  if (!addition) return null;
  if (!place.precedesLine) return place.endsLine && addition.startsWith("\n") ? text + addition : null;
  const hasLineBreak = text ? text.endsWith("\n") : place.startsLine;
  if (place.endsText) return hasLineBreak ? text + addition : `${text}\n${addition}`;
  return hasLineBreak && addition.endsWith("\n") ? text + addition : null;
}

/** Return a text preceded by an addition, or null if that would not be lines of its own there. */
function withLinesBefore(text: string, addition: string, place: Place): string | null {
  return place.startsLine && addition.endsWith("\n") ? addition + text : null;
}

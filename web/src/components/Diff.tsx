/** Showing how two texts differ. */

import { diffLines, diffWordsWithSpace } from "diff";
import { useMemo, useState } from "react";
import { splitLines } from "../format/differences";
import { formatCount } from "../format/numbers";

const LINES_TIMEOUT_MS = 500;
/** Lines that differ in more words than this are shown without marks on the words. */
const MAX_CHANGED_WORDS = 100;
/** How many unchanged lines show on either side of a change. */
const CONTEXT_LINES = 2;
const MIN_FOLDED_LINES = 4;

/** Neighbouring lines or words that were all added, all removed or all kept. */
type Change = { value: string; added: boolean; removed: boolean };
type DiffProps = { before: string; after: string };

/** The lines that were removed from a text in red, and those that were added in green. The rest is folded away. */
export function Diff({ before, after }: DiffProps) {
  const changes = useMemo(() => compareLines(`${before}\n`, `${after}\n`), [before, after]);

  function renderChange(change: Change, position: number) {
    const previous = changes[position - 1];
    const next = changes[position + 1];
    if (change.removed) return <del key={position}>{markWords(change.value, next?.added ? next.value : null)}</del>;
    if (change.added) {
      return <ins key={position}>{markWords(change.value, previous?.removed ? previous.value : null)}</ins>;
    }
    return <KeptLines key={position} text={change.value} isFirst={!previous} isLast={!next} />;
  }

  return <pre className="diff">{changes.map(renderChange)}</pre>;
}

/** Return the changes from one text to another. If finding them takes too long, the whole text counts as replaced. */
function compareLines(before: string, after: string): Change[] {
  const changes = diffLines(before, after, { timeout: LINES_TIMEOUT_MS });
  if (changes) return changes;
  return [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
}

/** Return some lines with a mark on the words that their counterpart, if they have one, lacks. */
function markWords(lines: string, counterpart: string | null) {
  if (counterpart === null) return lines;
  const words = diffWordsWithSpace(counterpart, lines, { maxEditLength: MAX_CHANGED_WORDS });
  return words?.filter((change) => !change.removed).map(renderWords) ?? lines;
}

/** Return some words, marked if they are new. */
function renderWords(change: Change, position: number) {
  return change.added ? <mark key={position}>{change.value}</mark> : change.value;
}

type KeptLinesProps = { text: string; isFirst: boolean; isLast: boolean };

/** Unchanged lines. Those that are far from any change give way to a button that shows them. */
function KeptLines({ text, isFirst, isLast }: KeptLinesProps) {
  const [isUnfolded, setUnfolded] = useState(false);
  const lines = splitLines(text);
  const foldStart = isFirst ? 0 : CONTEXT_LINES;
  const foldEnd = isLast ? lines.length : lines.length - CONTEXT_LINES;
  if (isUnfolded || foldEnd - foldStart < MIN_FOLDED_LINES) return <span>{text}</span>;
  return (
    <span>
      {lines.slice(0, foldStart).join("")}
      <button type="button" className="fold" onClick={() => setUnfolded(true)}>
        Show {formatCount(foldEnd - foldStart, "unchanged line")}
      </button>
      {lines.slice(foldEnd).join("")}
    </span>
  );
}

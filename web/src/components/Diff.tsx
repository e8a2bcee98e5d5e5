/** Showing how two texts differ. */

import { diffLines } from "diff";
import { type ReactNode, useMemo } from "react";

const DIFF_TIMEOUT_MS = 500;

/** Neighbouring lines that were all added, all removed or all kept. */
type Change = { value: string; added: boolean; removed: boolean };
type DiffProps = { before: string; after: string };

/** The lines of two texts, with those that were removed in red and those that were added in green. */
export function Diff({ before, after }: DiffProps) {
  const changes = useMemo(() => compareLines(`${before}\n`, `${after}\n`), [before, after]);
  return <pre className="diff">{changes.map(renderChange)}</pre>;
}

/** Return the changes from one text to another. If finding them takes too long, the whole text counts as replaced. */
function compareLines(before: string, after: string): Change[] {
  const changes = diffLines(before, after, { timeout: DIFF_TIMEOUT_MS });
  if (changes) return changes;
  return [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
}

/** Return the element that shows a change. */
function renderChange(change: Change, position: number): ReactNode {
  if (change.added) return <ins key={position}>{change.value}</ins>;
  if (change.removed) return <del key={position}>{change.value}</del>;
  return <span key={position}>{change.value}</span>;
}

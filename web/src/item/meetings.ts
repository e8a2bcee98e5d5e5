/** Finding the places where two edits of one text meet. */

import type { Replacement } from "../format/differences";

/** A text as both sides found it, as the user has it, and as someone else has saved it. */
export type Sides = { base: string; mine: string; theirs: string };

/** A place that the two sides have changed in different ways, and its offset in their text. */
export type Meeting = Sides & { theirOffset: number };

/** One side's replacement of a part of the base. */
type Change = Replacement & { side: "mine" | "theirs" };

/** Changes that meet, in the order of the text, and the part of the base that they cover. */
type Cluster = { from: number; to: number; changes: Change[] };

const ONLY_SPACES = /^[^\S\n]*$/;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

/** Divide a text into merged pieces and meetings. `compare` finds one side's changes, by words or by lines. */
export function divide(sides: Sides, compare: (before: string, after: string) => Replacement[]): (string | Meeting)[] {
  const changes: Change[] = [];
  for (const side of ["mine", "theirs"] as const) {
    for (const replacement of compare(sides.base, sides[side])) {
      changes.push({ ...replacement, side });
    }
  }
  changes.sort((one, other) => one.from - other.from || one.to - other.to);
  const clusters = clustersOf(sides.base, changes);
  const pieces = piecesOf(sides.base, clusters);
  if (!doublesMovedLine(sides, pieces)) return pieces;
  const whole = { from: clusters[0]?.from ?? 0, to: clusters.at(-1)?.to ?? 0, changes };
  return piecesOf(sides.base, [whole]);
}

/** Gather the changes that meet. */
function clustersOf(base: string, changes: Change[]): Cluster[] {
  const clusters: Cluster[] = [];
  for (const change of changes) {
    const last = clusters.at(-1);
    if (last?.changes.findLast((earlier) => meet(base, earlier, change))) {
      last.changes.push(change);
      last.to = Math.max(last.to, change.to);
    } else {
      clusters.push({ from: change.from, to: change.to, changes: [change] });
    }
  }
  return clusters;
}

/** Return whether neither a word nor a line break stands between two changes. */
function meet(base: string, earlier: Change, later: Change): boolean {
  if (later.from < earlier.to) return true;
  if (replacesWholeLines(base, earlier)) return false;
  return ONLY_SPACES.test(base.slice(earlier.to, later.from));
}

/** Return whether a change removes some lines, and puts whole lines or nothing in their place. */
function replacesWholeLines(base: string, { from, to, insert }: Change): boolean {
  const startsLine = from === 0 || base[from - 1] === "\n";
  const endsLine = to > from && base[to - 1] === "\n";
  return startsLine && endsLine && (insert === "" || insert.endsWith("\n"));
}

/** Return the text between the clusters and what becomes of each. It is a meeting if the sides disagree. */
function piecesOf(text: string, clusters: Cluster[]): (string | Meeting)[] {
  const pieces: (string | Meeting)[] = [];
  let passed = 0;
  let theirGrowth = 0;
  for (const cluster of clusters) {
    pieces.push(text.slice(passed, cluster.from));
    const base = text.slice(cluster.from, cluster.to);
    const mine = sideOf(text, cluster, "mine");
    const theirs = sideOf(text, cluster, "theirs");
    if (mine === base) {
      pieces.push(theirs);
    } else if (theirs === base || theirs === mine) {
      pieces.push(mine);
    } else {
      pieces.push({ base, mine, theirs, theirOffset: cluster.from + theirGrowth });
    }
    passed = cluster.to;
    theirGrowth += theirs.length - base.length;
  }
  pieces.push(text.slice(passed));
  return pieces;
}

/** Return what one side has in place of a cluster's part of the base. */
function sideOf(base: string, cluster: Cluster, side: Change["side"]): string {
  let text = "";
  let passed = cluster.from;
  for (const change of cluster.changes) {
    if (change.side !== side) continue;
    text += base.slice(passed, change.from) + change.insert;
    passed = change.to;
  }
  return text + base.slice(passed, cluster.to);
}

/** Return whether a line that every side has once would be there twice, as when both move it. */
function doublesMovedLine({ base, mine, theirs }: Sides, pieces: (string | Meeting)[]): boolean {
  const merged = pieces.map((piece) => (typeof piece === "string" ? piece : piece.mine)).join("");
  const countsOfSides = [base, mine, theirs].map(countLines);
  for (const [line, count] of countLines(merged)) {
    const isOnceInEach = countsOfSides.every((counts) => counts.get(line) === 1);
    if (count > 1 && isOnceInEach && LETTER_OR_DIGIT.test(line)) return true;
  }
  return false;
}

/** Count how often each line occurs in a text. */
function countLines(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of text.split("\n")) {
    counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  return counts;
}

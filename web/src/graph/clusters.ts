/** Finding a graph's clusters, from which a layout starts. Forces alone leave a large graph as one tangle. */

import type { Point } from "./geometry";

const ROUNDS = 6;
/** A cluster takes in no more than this share of the dots, or one hub's would swallow the rest. */
const LARGEST_SHARE = 0.1;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** How far apart the dots start, among the clusters and within one. */
const SPACING = { outer: 26, inner: 12 };

/** Return a number for each dot's cluster. In each round, a dot joins the cluster that most of its neighbours are in. */
export function findClusters(dotCount: number, lines: [number, number][]): number[] {
  const neighbours = Array.from({ length: dotCount }, (): number[] => []);
  for (const [source, target] of lines) {
    neighbours[source]?.push(target);
    neighbours[target]?.push(source);
  }

  const clusters = neighbours.map((_, dot) => dot);
  const sizes = clusters.map(() => 1);
  for (let round = 0; round < ROUNDS; round += 1) {
    for (const [dot, others] of neighbours.entries()) {
      const own = clusters[dot] ?? dot;
      const around = others.map((other) => clusters[other] ?? other);
      const open = around.filter((cluster) => cluster === own || (sizes[cluster] ?? 0) < LARGEST_SHARE * dotCount);
      const chosen = commonest(open) ?? own;
      sizes[own] = (sizes[own] ?? 0) - 1;
      sizes[chosen] = (sizes[chosen] ?? 0) + 1;
      clusters[dot] = chosen;
    }
  }
  return clusters;
}

/** Return a place for each dot, so that each cluster is a disc, and the largest are in the middle. */
export function startingPlaces(clusters: number[]): Point[] {
  const groups = [...Map.groupBy(clusters.keys(), (dot) => clusters[dot]).values()];
  groups.sort((first, second) => second.length - first.length);
  const places: Point[] = [];
  let placedCount = 0;
  for (const [rank, dots] of groups.entries()) {
    const middle = onSpiral(rank, SPACING.outer * Math.sqrt(placedCount));
    for (const [position, dot] of dots.entries()) {
      const offset = onSpiral(position, SPACING.inner * Math.sqrt(position));
      places[dot] = { x: middle.x + offset.x, y: middle.y + offset.y };
    }
    placedCount += dots.length;
  }
  return places;
}

/** Return a point of the spiral that a sunflower's seeds make, which fills a disc evenly. */
function onSpiral(turn: number, radius: number): Point {
  return { x: radius * Math.cos(turn * GOLDEN_ANGLE), y: radius * Math.sin(turn * GOLDEN_ANGLE) };
}

/** Return the value that a list has most often. */
function commonest(values: number[]): number | undefined {
  const counts = new Map<number, number>();
  let found: number | undefined;
  let highest = 0;
  for (const value of values) {
    const count = (counts.get(value) ?? 0) + 1;
    counts.set(value, count);
    if (count <= highest) continue;
    found = value;
    highest = count;
  }
  return found;
}

/** The worker that lays a graph out, so that the page stays free meanwhile. It does one layout. */

import {
  type ForceLink,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationLinkDatum,
  type SimulationNodeDatum,
} from "d3-force";
import { findClusters, startingPlaces } from "./clusters";

/** The dots, with any places that they start from or are fixed at, and the pairs of them that lines join. */
export type LayoutRequest = { dots: SimulationNodeDatum[]; lines: [number, number][]; isAmendment: boolean };
/** The x and the y of each dot in turn. */
export type LayoutProgress = { places: Float32Array; isSettled: boolean };

type Line = SimulationLinkDatum<SimulationNodeDatum>;

/** A graph of up to this many dots is spread out, to leave room for all its labels. */
const FEW_DOTS = 40;
const SPREAD = { lineLength: 130, repulsion: -700, pullToCentre: 0.04 };
const PACKED = { lineLength: 45, repulsion: -90, pullToCentre: 0.07 };
/** A graph of more dots than this starts from its clusters. */
const MANY_DOTS = 300;
/** How strongly a line pulls if it joins two clusters. */
const PULL_BETWEEN_CLUSTERS = 0.015;
/** How coarsely the repulsion of distant dots is approximated. Higher is faster. */
const BARNES_HUT_THETA = 1.3;
/** A layout is gentle, and ends sooner, if its dots start near their places: among settled ones, or in clusters. */
const THOROUGH = { heat: 1, coolingRate: 0.05 };
const GENTLE = { heat: 0.3, coolingRate: 0.1 };
/** How long to work between two reports. A small graph settles before the first. */
const REPORT_INTERVAL_MS = 250;

addEventListener("message", ({ data }: MessageEvent<LayoutRequest>) => {
  const { dots, isAmendment } = data;
  const { lineLength, repulsion, pullToCentre } = dots.length <= FEW_DOTS ? SPREAD : PACKED;
  const lines = data.lines.map(([source, target]) => ({ source, target }));
  const pull = forceLink<SimulationNodeDatum, Line>(lines).distance(lineLength);
  const isLarge = dots.length > MANY_DOTS;
  if (isLarge && !isAmendment) startFromClusters(data, pull);
  const { heat, coolingRate } = isLarge || isAmendment ? GENTLE : THOROUGH;
  const simulation = forceSimulation(dots)
    .force("link", pull)
    .force("charge", forceManyBody().strength(repulsion).theta(BARNES_HUT_THETA))
    .force("x", forceX().strength(pullToCentre))
    .force("y", forceY().strength(pullToCentre))
    .alpha(heat)
    .alphaDecay(coolingRate)
    .stop();

  let isSettled = false;
  while (!isSettled) {
    const reportAt = performance.now() + REPORT_INTERVAL_MS;
    while (!isSettled && performance.now() < reportAt) {
      simulation.tick();
      isSettled = simulation.alpha() < simulation.alphaMin();
    }
    const places = Float32Array.from(dots.flatMap((dot) => [dot.x ?? 0, dot.y ?? 0]));
    postMessage({ places, isSettled } satisfies LayoutProgress);
  }
});

/** Put each dot with its cluster, and weaken the lines between clusters, which would pull them into one another. */
function startFromClusters({ dots, lines }: LayoutRequest, pull: ForceLink<SimulationNodeDatum, Line>) {
  const clusters = findClusters(dots.length, lines);
  const places = startingPlaces(clusters);
  for (const [index, dot] of dots.entries()) {
    Object.assign(dot, places[index]);
  }
  const usualStrength = pull.strength();
  pull.strength((line, index, all) => {
    const [source = 0, target = 0] = lines[index] ?? [];
    return clusters[source] === clusters[target] ? usualStrength(line, index, all) : PULL_BETWEEN_CLUSTERS;
  });
}

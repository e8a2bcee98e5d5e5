/** The worker that lays a graph out, so that the page stays free meanwhile. It does one layout. */

import { forceLink, forceManyBody, forceSimulation, forceX, forceY, type SimulationNodeDatum } from "d3-force";

/** The dots, with any places that they start from or are fixed at, and the pairs of them that lines join. */
export type LayoutRequest = { dots: SimulationNodeDatum[]; lines: [number, number][]; isAmendment: boolean };
/** The x and the y of each dot in turn. */
export type LayoutProgress = { places: Float32Array; isSettled: boolean };

/** A graph of up to this many dots is spread out, to leave room for all its labels. */
const FEW_DOTS = 40;
const SPREAD = { lineLength: 130, repulsion: -700, pullToCentre: 0.04 };
const PACKED = { lineLength: 45, repulsion: -90, pullToCentre: 0.07 };
/** How coarsely the repulsion of distant dots is approximated. Higher is faster. */
const BARNES_HUT_THETA = 1.3;
const COOLING_RATE = 0.05;
/** The rate when only a few dots are to be added to a settled layout. */
const AMENDMENT_COOLING_RATE = 0.15;
/** How long to work between two reports. A small graph settles before the first. */
const REPORT_INTERVAL_MS = 250;

addEventListener("message", ({ data }: MessageEvent<LayoutRequest>) => {
  const { dots, isAmendment } = data;
  const { lineLength, repulsion, pullToCentre } = dots.length <= FEW_DOTS ? SPREAD : PACKED;
  const lines = data.lines.map(([source, target]) => ({ source, target }));
  const simulation = forceSimulation(dots)
    .force("link", forceLink(lines).distance(lineLength))
    .force("charge", forceManyBody().strength(repulsion).theta(BARNES_HUT_THETA))
    .force("x", forceX().strength(pullToCentre))
    .force("y", forceY().strength(pullToCentre))
    .alphaDecay(isAmendment ? AMENDMENT_COOLING_RATE : COOLING_RATE)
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

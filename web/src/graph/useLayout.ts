/** Giving each item of a graph its place. A dot that has settled stays where it is. */

import { useEffect, useState } from "react";
import { type Point, placeAt } from "./geometry";
import type { LayoutProgress, LayoutRequest } from "./layout.worker";
import { memoryOf } from "./memory";
import type { LoadedGraph } from "./useGraph";
import { useWorkerFailure } from "./useWorkerFailure";

/** A graph, and the places that its nodes have so far. */
export type Layout = LayoutProgress & { graph: LoadedGraph };

/** So many new dots can always be fitted among the settled ones, and more if they are fewer than those. */
const FEW_NEW_DOTS = 10;
/** How far from its neighbour a new dot starts. */
const START_DISTANCE = 30;

/** Lay a graph out. Until its first places are known, this returns the layout of the graph before. */
export function useLayout(graph: LoadedGraph): Layout | undefined {
  const [layout, setLayout] = useState<Layout>();
  const reportFailure = useWorkerFailure();

  useEffect(() => {
    const memory = memoryOf(graph.scope);
    const earlier = graph.nodes.map((node) => memory.places.get(node.id));
    const known = earlier.filter((place) => place !== undefined);
    if (known.length === earlier.length) {
      setLayout({ graph, places: Float32Array.from(known.flatMap(({ x, y }) => [x, y])), isSettled: true });
      return;
    }

    const worker = new Worker(new URL("./layout.worker.ts", import.meta.url));
    worker.onerror = reportFailure;
    worker.onmessage = ({ data }: MessageEvent<LayoutProgress>) => {
      setLayout({ graph, ...data });
      if (!data.isSettled) return;
      worker.terminate();
      for (const [index, node] of graph.nodes.entries()) {
        memory.places.set(node.id, placeAt(data.places, index));
      }
    };
    const newCount = earlier.length - known.length;
    const isAmendment = known.length > 0 && newCount <= Math.max(FEW_NEW_DOTS, known.length);
    if (!isAmendment) memory.places.clear();
    worker.postMessage(isAmendment ? amendment(graph, earlier) : freshLayout(graph));
    return () => worker.terminate();
  }, [graph, reportFailure]);

  return layout;
}

/** Return the request to lay out a whole graph, with its centre in the middle. */
function freshLayout(graph: LoadedGraph): LayoutRequest {
  const dots = graph.nodes.map((node) => (node.id === graph.scope.centreId ? { fx: 0, fy: 0 } : {}));
  return { dots, lines: linesOf(graph), isAmendment: false };
}

/** Return the request to place only the nodes that have no earlier place. Each starts beside a neighbour. */
function amendment(graph: LoadedGraph, earlier: (Point | undefined)[]): LayoutRequest {
  const dots: LayoutRequest["dots"] = earlier.map((place) => (place ? { fx: place.x, fy: place.y } : {}));

  function startBeside(index: number, neighbour?: Point) {
    if (earlier[index] || !neighbour) return;
    const angle = index; // Any will do that differs from dot to dot.
    const x = neighbour.x + START_DISTANCE * Math.cos(angle);
    const y = neighbour.y + START_DISTANCE * Math.sin(angle);
    dots[index] = { x, y };
  }

  const lines = linesOf(graph);
  for (const [source, target] of lines) {
    startBeside(source, earlier[target]);
    startBeside(target, earlier[source]);
  }
  return { dots, lines, isAmendment: true };
}

/** Return the ends of a graph's edges. */
function linesOf(graph: LoadedGraph): [number, number][] {
  return graph.edges.map(([source, target]) => [source, target]);
}

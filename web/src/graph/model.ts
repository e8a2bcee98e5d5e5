/** The dots and lines that stand for items and edges, and the filters that choose them. */

import { dimensionHue } from "../format/tags";
import { displayName } from "../format/text";
import type { GraphFilters } from "./address";
import type { GraphReply, LoadedGraph } from "./useGraph";

type GraphNode = GraphReply["nodes"][number];

/** An item in the drawing. */
export type Dot = {
  id: string;
  title: string;
  /** Its position among the graph's nodes, by which its place is found. */
  index: number;
  /** The name of the CSS variable that holds its colour. */
  colour: string;
  neighbours: Set<Dot>;
};

/** All that is drawn. */
export type GraphDrawing = {
  /** The centre, and then the best connected first. They get labels in this order. */
  dots: Dot[];
  /** The indexes of the two ends of each line in turn. Two items have one line, however many edges they have. */
  lines: Uint32Array;
  edgeCount: number;
  centre?: Dot;
};

/** A drawing, and the places of its graph's nodes. */
export type Scene = { drawing: GraphDrawing; places: Float32Array; isSettled: boolean };

/** Return the dots and lines for the items that pass the filters. No filter hides the centre. */
export function buildDrawing(graph: LoadedGraph, filters: GraphFilters): GraphDrawing {
  const { centreId } = graph.scope;
  const dotsByIndex = new Map<number, Dot>();
  for (const [index, node] of graph.nodes.entries()) {
    if (node.id !== centreId && !passesFilters(node, filters)) continue;
    const colour = dotColour(node, filters.dimension);
    const title = displayName(node.has_title ? node : { id: node.id, title: "", summary: node.title });
    dotsByIndex.set(index, { id: node.id, title, index, colour, neighbours: new Set() });
  }

  const ends: number[] = [];
  let edgeCount = 0;
  for (const [sourceIndex, targetIndex] of graph.edges) {
    const source = dotsByIndex.get(sourceIndex);
    const target = dotsByIndex.get(targetIndex);
    if (!source || !target) continue;
    edgeCount += 1;
    if (source.neighbours.has(target)) continue;
    source.neighbours.add(target);
    target.neighbours.add(source);
    ends.push(sourceIndex, targetIndex);
  }

  const all = [...dotsByIndex.values()];
  const centre = all.find((dot) => dot.id === centreId);
  const others = all.filter((dot) => dot !== centre && (dot.neighbours.size > 0 || !filters.linkedOnly));
  others.sort((first, second) => second.neighbours.size - first.neighbours.size || (first.id < second.id ? -1 : 1));
  return { dots: centre ? [centre, ...others] : others, lines: Uint32Array.from(ends), edgeCount, centre };
}

/** Return whether an item has the kind and the dimension that the filters ask for. */
function passesFilters(node: GraphNode, filters: GraphFilters): boolean {
  if (filters.kind && node.kind !== filters.kind) return false;
  const wanted = filters.dimension.toLowerCase();
  return !wanted || node.dimensions.some((name) => name.toLowerCase() === wanted);
}

/** Return the colour of the dimension that is filtered by, or else of the item's first. An item with none is grey. */
function dotColour(node: GraphNode, filteredDimension: string): string {
  const firstDimension = node.dimensions[0];
  if (!firstDimension) return "unsorted";
  return dimensionHue(filteredDimension || firstDimension);
}

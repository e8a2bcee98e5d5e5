/** The dots and lines that stand for items and edges, and the filters that choose them. */

import type { SimulationNodeDatum } from "d3-force";
import type { Reply } from "../api/types";
import { dimensionHue } from "../format/tags";
import { displayName } from "../format/text";

export type GraphReply = Reply<"get_graph">;
type GraphNode = GraphReply["nodes"][number];

/** An item in the drawing. The layout sets its `x` and `y`. */
export type Dot = SimulationNodeDatum & {
  id: string;
  title: string;
  /** The name of the CSS variable that holds its colour. */
  colour: string;
  /** How many lines end at it. */
  degree: number;
};
/** An edge in the drawing. */
export type Line = { source: Dot; target: Dot };
/** All that is drawn. `centreId` is the item that the graph lies around, if there is one. */
export type Drawing = { dots: Dot[]; lines: Line[]; centreId?: string };
/** What to draw. An empty string means that the filter is off, and `titleText` is in lower case. */
export type GraphFilters = { titleText: string; kind: string; dimension: string; linkedOnly: boolean };

/**
 * Return the dots and lines for the items that pass the filters. The title, kind and dimension never hide the centre.
 *
 * A dot that is among `earlierDots` starts where it was.
 */
export function buildDrawing(
  graph: GraphReply,
  centreId: string | undefined,
  filters: GraphFilters,
  earlierDots: Map<string, Dot>,
): Drawing {
  const dotsByIndex = new Map<number, Dot>();
  for (const [index, node] of graph.nodes.entries()) {
    if (node.id !== centreId && !passesFilters(node, filters)) continue;
    const earlier = earlierDots.get(node.id);
    const colour = dotColour(node, filters.dimension);
    dotsByIndex.set(index, { id: node.id, title: displayName(node), colour, degree: 0, x: earlier?.x, y: earlier?.y });
  }

  const lines: Line[] = [];
  for (const [sourceIndex, targetIndex] of graph.edges) {
    const source = dotsByIndex.get(sourceIndex);
    const target = dotsByIndex.get(targetIndex);
    if (!source || !target) continue;
    source.degree += 1;
    target.degree += 1;
    lines.push({ source, target });
  }

  let dots = [...dotsByIndex.values()];
  if (filters.linkedOnly) dots = dots.filter((dot) => dot.degree > 0);
  return { dots, lines, centreId };
}

/** Return whether an item has the kind, the dimension and the title that the filters ask for. */
function passesFilters(node: GraphNode, filters: GraphFilters): boolean {
  if (filters.kind && node.kind !== filters.kind) return false;
  if (filters.dimension) {
    const wanted = filters.dimension.toLowerCase();
    if (!node.dimensions.some((name) => name.toLowerCase() === wanted)) return false;
  }
  return node.title.toLowerCase().includes(filters.titleText);
}

/** Return the colour of the dimension that is filtered by, or else of the item's first. An item with none is grey. */
function dotColour(node: GraphNode, filteredDimension: string): string {
  const firstDimension = node.dimensions[0];
  if (!firstDimension) return "unsorted";
  return dimensionHue(filteredDimension || firstDimension);
}

/** What is remembered of the graphs that have been shown, so that a write or Back finds each as it was left. */

import type { ZoomTransform } from "d3-zoom";
import { Store } from "../state/store";
import type { GraphScope } from "./address";
import type { Point } from "./geometry";

export type GraphMemory = {
  /** Where each dot settled, by its item's id. */
  places: Map<string, Point>;
  /** The pan and zoom that the user chose. While it is null, the view fits the whole drawing. */
  view: Store<ZoomTransform | null>;
};

const memories = new Map<string, GraphMemory>();

/** Return the memory of the graph that has this centre and these steps. It lasts until the page is reloaded. */
export function memoryOf({ centreId, steps }: GraphScope): GraphMemory {
  const key = centreId ? `${steps} ${centreId}` : "";
  const memory = memories.get(key) ?? { places: new Map(), view: new Store<ZoomTransform | null>(null) };
  memories.set(key, memory);
  return memory;
}

/** Panning and zooming a graph, by pointer, by key and by button. */

import { select } from "d3-selection";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomTransform } from "d3-zoom";
import { type KeyboardEvent, type RefObject, useLayoutEffect, useState } from "react";
import type { Store } from "../state/store";

const MIN_ZOOM = 0.01;
const MAX_ZOOM = 6;
export const ZOOM_STEP = 1.5;
/** How far the pointer may slip during a click, in pixels. */
const CLICK_DISTANCE = 4;
const PAN_STEP = 60;
const PAN_BY_KEY: Record<string, [number, number]> = {
  ArrowLeft: [PAN_STEP, 0],
  ArrowRight: [-PAN_STEP, 0],
  ArrowUp: [0, PAN_STEP],
  ArrowDown: [0, -PAN_STEP],
};
const ZOOM_BY_KEY: Record<string, number> = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };

/** Let the user move on from `view`, the one on show in an element. What they choose goes to the store `chosen`. */
export function useZoom(
  surface: RefObject<HTMLElement | null>,
  view: ZoomTransform,
  chosen: Store<ZoomTransform | null>,
) {
  const [behaviour] = useState(() =>
    zoom<HTMLElement, unknown>().scaleExtent([MIN_ZOOM, MAX_ZOOM]).clickDistance(CLICK_DISTANCE),
  );

  useLayoutEffect(() => {
    if (surface.current) select(surface.current).call(behaviour).on("dblclick.zoom", null);
  }, [surface, behaviour]);

  useLayoutEffect(() => {
    // Telling d3 of the view on show is no choice of the user's.
    behaviour.on("zoom", null);
    const element = surface.current;
    if (element && zoomTransform(element) !== view) behaviour.transform(select(element), view);
    behaviour.on("zoom", (event: D3ZoomEvent<HTMLElement, unknown>) => chosen.set(event.transform));
  }, [surface, behaviour, view, chosen]);

  function zoomBy(factor: number) {
    if (surface.current) behaviour.scaleBy(select(surface.current), factor);
  }

  function handleKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const pan = PAN_BY_KEY[event.key];
    const factor = ZOOM_BY_KEY[event.key];
    if (pan) chosen.set(view.translate(pan[0] / view.k, pan[1] / view.k));
    if (factor) zoomBy(factor);
    if (pan || factor) event.preventDefault();
  }

  return { zoomBy, handleKeyDown };
}

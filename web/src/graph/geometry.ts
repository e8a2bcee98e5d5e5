/** Where a scene's dots are on the screen. Lengths are in CSS pixels. */

import { type ZoomTransform, zoomIdentity } from "d3-zoom";
import type { Size } from "../components/useSize";
import type { Dot, Scene } from "./model";

export type Point = { x: number; y: number };

const BASE_RADIUS = 3.5;
const MAX_EXTRA_RADIUS = 12;
const MIN_RADIUS = 1;
/** Dots stop growing beyond this zoom. */
const MAX_DOT_SCALE = 1.2;
/** The room that is left for labels on each side of a fitted drawing. */
const FIT_MARGIN = 44;
const MAX_FIT_SCALE = 1.5;
/** How far the pointer can be from the middle of a dot and still be on it. */
const POINTER_REACH = 16;

/** Return the place of the node that has this index in its graph, before any pan or zoom. */
export function placeAt(places: Float32Array, index: number): Point {
  return { x: places[2 * index] ?? 0, y: places[2 * index + 1] ?? 0 };
}

/** Return where a dot is on the screen. */
export function screenPosition(dot: Dot, scene: Scene, view: ZoomTransform): Point {
  const { x, y } = placeAt(scene.places, dot.index);
  return { x: view.applyX(x), y: view.applyY(y) };
}

/** Return a dot's radius on the screen, which grows with its number of lines and, more slowly, with the zoom. */
export function screenRadius(dot: Dot, view: ZoomTransform): number {
  const radius = BASE_RADIUS + Math.min(0.8 * Math.sqrt(dot.neighbours.size), MAX_EXTRA_RADIUS);
  const scale = Math.min(view.k ** 0.7, MAX_DOT_SCALE);
  return Math.max(radius * scale, MIN_RADIUS);
}

/** Return whether a point lies on a screen of this size. */
export function isInView({ x, y }: Point, size: Size): boolean {
  return x >= 0 && y >= 0 && x <= size.width && y <= size.height;
}

/** Return the nearest dot that is within reach of the pointer. */
export function dotAt(pointer: Point, scene: Scene, view: ZoomTransform): Dot | undefined {
  let nearest: Dot | undefined;
  let leastDistance = POINTER_REACH;
  for (const dot of scene.drawing.dots) {
    const { x, y } = screenPosition(dot, scene, view);
    const distance = Math.hypot(x - pointer.x, y - pointer.y);
    if (distance >= leastDistance) continue;
    nearest = dot;
    leastDistance = distance;
  }
  return nearest;
}

/** Return the pan and zoom that put all of a scene, and the origin, in the middle of a screen. */
export function viewThatFits({ drawing, places }: Scene, size: Size): ZoomTransform {
  const box = { left: 0, right: 0, top: 0, bottom: 0 };
  for (const dot of drawing.dots) {
    const { x, y } = placeAt(places, dot.index);
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  const scaleForWidth = Math.max(size.width - 2 * FIT_MARGIN, 1) / (box.right - box.left);
  const scaleForHeight = Math.max(size.height - 2 * FIT_MARGIN, 1) / (box.bottom - box.top);
  const middle = { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 };
  return viewAround(middle, Math.min(scaleForWidth, scaleForHeight, MAX_FIT_SCALE), size);
}

/** Return the pan and zoom that put a place in the middle of a screen. */
export function viewAround(place: Point, scale: number, size: Size): ZoomTransform {
  return zoomIdentity
    .translate(size.width / 2, size.height / 2)
    .scale(scale)
    .translate(-place.x, -place.y);
}

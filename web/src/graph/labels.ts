/** Choosing which dots get a label, and where, so that none covers another. Lengths are in CSS pixels. */

import type { ZoomTransform } from "d3-zoom";
import type { Size } from "../components/useSize";
import type { Point } from "./geometry";
import { isInView, screenPosition, screenRadius } from "./geometry";
import type { Dot, Scene } from "./model";

type Box = Point & Size;
export type Label = Box & { dot: Dot; text: string };

const MAX_LABELS = 60;
/** How many of the dots in view are tried. In a crowd, the later ones would find no room anyway. */
const MAX_CANDIDATES = 300;
/** Labels keep clear of the dots too, unless more than this many are in view. */
const MAX_DOTS_AVOIDED = 60;
/** A label may have a character for so many pixels of the screen's width, within these bounds. */
const PIXELS_PER_CHARACTER = 18;
const LABEL_LENGTH = { least: 22, most: 44 };
/** These three agree with `.graph-label` in graph.css. The padding is that of both sides. */
const FONT_SIZE = 12.5;
const HEIGHT = 20;
const PADDING = 8;
const DISTANCE_FROM_DOT = 2;
/** The centre's label lies outside its ring. */
export const RING_GAP = 5;

const ruler = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
const fontFamily = getComputedStyle(document.body).fontFamily;
const widths = new Map<string, number>();

/** Return the labels that fit, each beside its dot. A `sought` dot and its neighbours come before all others. */
export function placeLabels(scene: Scene, view: ZoomTransform, size: Size, sought?: Dot): Label[] {
  const candidates = dotsInView(scene, view, size, sought);
  const isCrowded = candidates.size > MAX_DOTS_AVOIDED;
  const dotBoxes = [...candidates.values()];
  const labels: Label[] = [];
  /** The labels so far, and their dots. */
  const taken: Box[] = [];
  for (const [dot, dotBox] of candidates) {
    if (labels.length >= MAX_LABELS) break;
    const text = shorten(dot.title, size);
    const spots = spotsAround(dotBox, widthOf(text, dot === scene.drawing.centre), size);
    const spot = isCrowded ? spotInCrowd(spots, dotBox, taken) : clearestSpot(spots, dotBoxes, taken);
    if (!spot) continue;
    labels.push({ ...spot, dot, text });
    taken.push(spot, dotBox);
  }
  return labels;
}

/** Return the first dots in view, in the order in which they get labels, each with the square that it covers. */
function dotsInView(scene: Scene, view: ZoomTransform, size: Size, sought?: Dot): Map<Dot, Box> {
  const found = new Map<Dot, Box>();
  const favoured = sought ? [sought, ...sought.neighbours] : [];
  for (const dot of [...favoured, ...scene.drawing.dots]) {
    if (found.size >= MAX_CANDIDATES) break;
    if (isInView(screenPosition(dot, scene, view), size)) found.set(dot, boxOfDot(dot, scene, view));
  }
  return found;
}

/** Return the best spot that is not taken: if there is one, a spot that covers no dot either. */
function clearestSpot(spots: Box[], dotBoxes: Box[], taken: Box[]): Box | undefined {
  const free = spots.filter((spot) => !overlapsAny(spot, taken));
  return free.find((spot) => !overlapsAny(spot, dotBoxes)) ?? free[0];
}

/** Return the first spot if there is room around it. In a crowd, a label is read as belonging to the dot above it. */
function spotInCrowd([first]: Box[], dotBox: Box, taken: Box[]): Box | undefined {
  if (!first || overlapsAny(dotBox, taken) || overlapsAny(widened(first), taken)) return undefined;
  return first;
}

/** Return a label for a dot that has found no room, to be shown over the others. */
export function forcedLabel(dot: Dot, scene: Scene, view: ZoomTransform, size: Size): Label | undefined {
  const text = shorten(dot.title, size);
  const [spot] = spotsAround(boxOfDot(dot, scene, view), widthOf(text, false), size);
  return spot && { ...spot, dot, text };
}

/** Return the square that a dot covers. */
function boxOfDot(dot: Dot, scene: Scene, view: ZoomTransform): Box {
  const { x, y } = screenPosition(dot, scene, view);
  const radius = screenRadius(dot, view) + (dot === scene.drawing.centre ? RING_GAP : 0);
  return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
}

/** Return the spots on the screen where a dot's label could be, best first: below it, above, right and left. */
function spotsAround(dot: Box, width: number, size: Size): Box[] {
  const centred = Math.max(Math.min(dot.x + (dot.width - width) / 2, size.width - width), 0);
  const level = dot.y + (dot.height - HEIGHT) / 2;
  const corners = [
    { x: centred, y: dot.y + dot.height + DISTANCE_FROM_DOT },
    { x: centred, y: dot.y - DISTANCE_FROM_DOT - HEIGHT },
    { x: dot.x + dot.width + DISTANCE_FROM_DOT, y: level },
    { x: dot.x - DISTANCE_FROM_DOT - width, y: level },
  ];
  const room = { width: size.width - width, height: size.height - HEIGHT };
  return corners.filter((corner) => isInView(corner, room)).map((corner) => ({ ...corner, width, height: HEIGHT }));
}

/** Return a box with a margin, through which a crowded drawing still shows between its labels. */
function widened({ x, y, width, height }: Box): Box {
  const margin = HEIGHT / 2;
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** Return whether a box covers part of any of some others. */
function overlapsAny(box: Box, others: Box[]): boolean {
  return others.some((other) => {
    const overlapsAcross = box.x < other.x + other.width && other.x < box.x + box.width;
    return overlapsAcross && box.y < other.y + other.height && other.y < box.y + box.height;
  });
}

/** Return a title cut to the length that a label may have on this screen. */
function shorten(title: string, size: Size): string {
  const length = Math.min(Math.max(size.width / PIXELS_PER_CHARACTER, LABEL_LENGTH.least), LABEL_LENGTH.most);
  const characters = [...title];
  if (characters.length <= length) return title;
  const start = characters.slice(0, length - 1).join("");
  return `${start.trimEnd()}…`;
}

/** Return the width of a label with this text. */
function widthOf(text: string, isBold: boolean): number {
  const key = `${isBold} ${text}`;
  let width = widths.get(key);
  if (width === undefined) {
    ruler.font = `${isBold ? 600 : 400} ${FONT_SIZE}px ${fontFamily}`;
    width = Math.ceil(ruler.measureText(text).width) + PADDING;
    widths.set(key, width);
  }
  return width;
}

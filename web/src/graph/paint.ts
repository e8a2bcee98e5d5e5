/** Painting one frame of a graph on a canvas. Lengths are in CSS pixels. */

import type { ZoomTransform } from "d3-zoom";
import type { Dot, Drawing, Line } from "./model";

const BASE_RADIUS = 3.5;
const MAX_EXTRA_RADIUS = 7;
const MIN_RADIUS = 1.5;
/** Dots stop growing beyond this zoom. */
const MAX_DOT_SCALE = 1.2;

const MAX_LABELS = 120;
const MAX_LABEL_LENGTH = 28;
const LABEL_FONT_SIZE = 11;
const LABEL_OUTLINE_WIDTH = 3;
/** From the foot of a dot to the baseline of its label. */
const LABEL_OFFSET = 12;
/** An estimate, which spares measuring each label. */
const CHARACTER_WIDTH = 6.4;
const LABEL_GAP = 6;
const LABEL_HEIGHT = 20;

/** What a frame shows. */
export type Scene = {
  drawing: Drawing;
  /** The dots in the order in which they get labels. */
  labelOrder: Dot[];
  view: ZoomTransform;
  hovered?: Dot;
};
/** What a frame is painted on. */
type Surface = { context: CanvasRenderingContext2D; style: CSSStyleDeclaration; width: number; height: number };
type Point = { x: number; y: number };
type LabelBox = Point & { halfWidth: number };

/** Return the dots in the order in which they get labels: the centre, and then the best connected. */
export function orderForLabels({ dots, centreId }: Drawing): Dot[] {
  const centre = dots.filter((dot) => dot.id === centreId);
  const others = dots.filter((dot) => dot.id !== centreId);
  others.sort((first, second) => second.degree - first.degree);
  return [...centre, ...others];
}

/** Clear a canvas and paint a scene on it. While a dot is hovered, only it and its neighbours have labels. */
export function paintScene(canvas: HTMLCanvasElement, scene: Scene) {
  const { drawing, view, hovered } = scene;
  const surface = clearCanvas(canvas);
  const hoveredLines = drawing.lines.filter((line) => line.source === hovered || line.target === hovered);
  paintLines(surface, view, drawing.lines, "edge");
  paintLines(surface, view, hoveredLines, "accent");
  paintDots(surface, view, drawing.dots);
  if (hovered) {
    const neighbours = hoveredLines.flatMap((line) => [line.source, line.target]);
    paintLabels(surface, scene, [hovered, ...neighbours]);
  } else {
    paintLabels(surface, scene, scene.labelOrder);
  }
}

/** Clear a canvas by giving it as many pixels as it covers on the screen, and return it ready for painting. */
function clearCanvas(canvas: HTMLCanvasElement): Surface {
  const width = canvas.clientWidth;
  const height = canvas.clientHeight;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.scale(devicePixelRatio, devicePixelRatio);
  return { context, style: getComputedStyle(canvas), width, height };
}

/** Paint lines in one of the theme's colours. */
function paintLines(surface: Surface, view: ZoomTransform, lines: Line[], colour: string) {
  const { context } = surface;
  context.strokeStyle = themeColour(surface, colour);
  for (const line of lines) {
    const start = screenPosition(line.source, view);
    const end = screenPosition(line.target, view);
    context.beginPath();
    context.moveTo(start.x, start.y);
    context.lineTo(end.x, end.y);
    context.stroke();
  }
}

/** Paint dots, all those of one colour at a time. */
function paintDots(surface: Surface, view: ZoomTransform, dots: Dot[]) {
  const { context } = surface;
  for (const [colour, group] of Map.groupBy(dots, (dot) => dot.colour)) {
    context.fillStyle = themeColour(surface, colour);
    for (const dot of group) {
      const { x, y } = screenPosition(dot, view);
      context.beginPath();
      context.arc(x, y, screenRadius(dot, view), 0, 2 * Math.PI);
      context.fill();
    }
  }
}

/** Paint the titles of some dots, in order. One that is out of view, or would cover an earlier one, is left out. */
function paintLabels(surface: Surface, scene: Scene, dots: Dot[]) {
  const { context } = surface;
  context.font = `${LABEL_FONT_SIZE}px ${surface.style.fontFamily}`;
  context.textAlign = "center";
  context.lineWidth = LABEL_OUTLINE_WIDTH;
  context.strokeStyle = themeColour(surface, "page");

  const painted: LabelBox[] = [];
  for (const dot of dots) {
    if (painted.length >= MAX_LABELS) return;
    const isHovered = dot === scene.hovered;
    const text = isHovered ? dot.title : shorten(dot.title);
    const { x, y } = screenPosition(dot, scene.view);
    const box = { x, y, halfWidth: (text.length * CHARACTER_WIDTH) / 2 };
    if (isOutOfView(box, surface) || painted.some((other) => overlaps(box, other))) continue;
    painted.push(box);

    const standsOut = isHovered || dot.id === scene.drawing.centreId;
    const baseline = y + screenRadius(dot, scene.view) + LABEL_OFFSET;
    context.fillStyle = themeColour(surface, standsOut ? "text" : "faint");
    context.strokeText(text, x, baseline);
    context.fillText(text, x, baseline);
  }
}

/** Return a title cut to the length of a label. */
function shorten(title: string): string {
  if (title.length <= MAX_LABEL_LENGTH) return title;
  return `${title.slice(0, MAX_LABEL_LENGTH - 1)}…`;
}

/** Return whether a point lies outside the canvas. */
function isOutOfView(point: Point, surface: Surface): boolean {
  return point.x < 0 || point.y < 0 || point.x > surface.width || point.y > surface.height;
}

/** Return whether two labels are too close for both to be read. */
function overlaps(box: LabelBox, other: LabelBox): boolean {
  const isCloseAcross = Math.abs(other.x - box.x) < box.halfWidth + other.halfWidth + LABEL_GAP;
  const isCloseDown = Math.abs(other.y - box.y) < LABEL_HEIGHT;
  return isCloseAcross && isCloseDown;
}

/** Return where a dot is on the canvas. */
function screenPosition(dot: Dot, view: ZoomTransform): Point {
  return { x: view.applyX(dot.x ?? 0), y: view.applyY(dot.y ?? 0) };
}

/** Return a dot's radius on the canvas, which grows with its number of lines and with the zoom. */
function screenRadius(dot: Dot, view: ZoomTransform): number {
  const radius = BASE_RADIUS + Math.min(Math.sqrt(dot.degree), MAX_EXTRA_RADIUS);
  const scale = Math.min(view.k, MAX_DOT_SCALE);
  return Math.max(radius * scale, MIN_RADIUS);
}

/** Return the value of one of the CSS variables that hold the theme's colours. */
function themeColour(surface: Surface, name: string): string {
  return surface.style.getPropertyValue(`--${name}`);
}

/** Laying a graph out, and fitting it in view. */

import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import { type ZoomTransform, zoomIdentity } from "d3-zoom";
import type { Dot, Drawing } from "./model";

const LINE_LENGTH = 45;
const REPULSION = -90;
const REPULSION_RANGE = 600;
/** How coarsely the repulsion of distant dots is approximated. Higher is faster. */
const BARNES_HUT_THETA = 1.2;
const PULL_TO_CENTRE = 0.07;
/** If more than this share of the dots are new, the layout starts at full heat. */
const NEW_LAYOUT_SHARE = 0.25;
const FULL_HEAT = 1;
const LOW_HEAT = 0.2;
const COOLING_RATE = 0.05;

const FIT_MARGIN_X = 160;
const FIT_MARGIN_Y = 80;
const MAX_FIT_SCALE = 1.8;

/** Start the simulation that moves a drawing's dots into place. Dots that have been placed before move little. */
export function startLayout({ dots, lines }: Drawing) {
  const newDots = dots.filter((dot) => dot.x === undefined);
  const isNewLayout = newDots.length > dots.length * NEW_LAYOUT_SHARE;
  return forceSimulation(dots)
    .force("link", forceLink(lines).distance(LINE_LENGTH))
    .force("charge", forceManyBody().strength(REPULSION).theta(BARNES_HUT_THETA).distanceMax(REPULSION_RANGE))
    .force("x", forceX().strength(PULL_TO_CENTRE))
    .force("y", forceY().strength(PULL_TO_CENTRE))
    .alpha(isNewLayout ? FULL_HEAT : LOW_HEAT)
    .alphaDecay(COOLING_RATE);
}

/** Return the pan and zoom that put all the dots, and the origin, in the middle of a canvas of this size. */
export function viewThatFits(dots: Dot[], width: number, height: number): ZoomTransform {
  const xs = dots.map((dot) => dot.x ?? 0);
  const ys = dots.map((dot) => dot.y ?? 0);
  const left = Math.min(0, ...xs);
  const right = Math.max(0, ...xs);
  const top = Math.min(0, ...ys);
  const bottom = Math.max(0, ...ys);
  const scaleForWidth = width / (right - left + FIT_MARGIN_X);
  const scaleForHeight = height / (bottom - top + FIT_MARGIN_Y);
  const scale = Math.min(scaleForWidth, scaleForHeight, MAX_FIT_SCALE);
  const middleX = (left + right) / 2;
  const middleY = (top + bottom) / 2;
  return zoomIdentity
    .translate(width / 2, height / 2)
    .scale(scale)
    .translate(-middleX, -middleY);
}

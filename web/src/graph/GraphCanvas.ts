/** The canvas on which a graph moves, and which the user pans, zooms and clicks. */

import type { Simulation } from "d3-force";
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { startLayout, viewThatFits } from "./layout";
import type { Dot, Drawing } from "./model";
import { orderForLabels, paintScene, type Scene } from "./paint";

const MIN_ZOOM = 0.02;
const MAX_ZOOM = 6;
/** How many pixels the pointer can be from a dot and still be on it. */
const POINTER_REACH = 14;

/** Keeps a drawing painted on a canvas until `stop` is called. The view fits all of it until the user pans or zooms. */
export class GraphCanvas {
  #canvas: HTMLCanvasElement;
  #scene: Scene;
  #layout: Simulation<Dot, undefined>;
  #zoom = zoom<HTMLCanvasElement, unknown>().scaleExtent([MIN_ZOOM, MAX_ZOOM]);
  #sizeObserver = new ResizeObserver(() => this.#requestPaint());
  #themeObserver = new MutationObserver(() => this.#requestPaint());
  #hasUserMovedView = false;
  /** The id of the animation frame that has been requested, or 0. */
  #pendingFrame = 0;

  /** Start laying out and painting. `onPick` is given the item's id when a dot is clicked. */
  constructor(canvas: HTMLCanvasElement, drawing: Drawing, onPick: (id: string) => void) {
    this.#canvas = canvas;
    this.#scene = { drawing, labelOrder: orderForLabels(drawing), view: zoomIdentity };

    canvas.setAttribute("aria-busy", "true");
    this.#layout = startLayout(drawing);
    this.#layout.on("tick", () => this.#requestPaint());
    this.#layout.on("end", () => canvas.setAttribute("aria-busy", "false"));

    this.#zoom.on("zoom", (event) => this.#handleZoom(event));
    select(canvas).call(this.#zoom);
    canvas.onmousemove = (event) => this.#handleMouseMove(event);
    canvas.onclick = (event) => {
      const dot = this.#dotUnderPointer(event);
      if (dot) onPick(dot.id);
    };

    this.#sizeObserver.observe(canvas);
    this.#themeObserver.observe(document.documentElement, { attributes: true });
  }

  /** Stop laying out and painting. */
  stop() {
    this.#layout.stop();
    this.#sizeObserver.disconnect();
    this.#themeObserver.disconnect();
    cancelAnimationFrame(this.#pendingFrame);
  }

  /** Paint at the next animation frame, once however often this is called before then. */
  #requestPaint() {
    if (this.#pendingFrame) return;
    this.#pendingFrame = requestAnimationFrame(() => this.#paint());
  }

  /** Paint a frame, having first fitted the view unless the user has moved it. */
  #paint() {
    this.#pendingFrame = 0;
    if (!this.#hasUserMovedView) {
      const fitted = viewThatFits(this.#scene.drawing.dots, this.#canvas.clientWidth, this.#canvas.clientHeight);
      select(this.#canvas).call(this.#zoom.transform, fitted);
    }
    paintScene(this.#canvas, this.#scene);
  }

  /** Take up a new pan and zoom. One that comes from fitting has no source event, and is about to be painted anyway. */
  #handleZoom(event: D3ZoomEvent<HTMLCanvasElement, unknown>) {
    this.#scene.view = event.transform;
    if (!event.sourceEvent) return;
    this.#hasUserMovedView = true;
    this.#requestPaint();
  }

  /** Highlight the dot under the pointer. */
  #handleMouseMove(event: MouseEvent) {
    const dot = this.#dotUnderPointer(event);
    if (dot === this.#scene.hovered) return;
    this.#scene.hovered = dot;
    this.#canvas.style.cursor = dot ? "pointer" : "";
    this.#requestPaint();
  }

  /** Return the nearest dot that is within reach of the pointer. */
  #dotUnderPointer(event: MouseEvent): Dot | undefined {
    const { view } = this.#scene;
    return this.#layout.find(view.invertX(event.offsetX), view.invertY(event.offsetY), POINTER_REACH / view.k);
  }
}

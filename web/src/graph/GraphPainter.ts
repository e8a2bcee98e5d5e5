/** Having pictures of a graph painted by a worker. */

import type { ZoomTransform } from "d3-zoom";
import type { Size } from "../components/useSize";
import { shownTheme } from "../state/theme";
import { screenPosition, screenRadius } from "./geometry";
import type { Scene } from "./model";
import type { PictureRequest } from "./picture.worker";

/** The length of a line within a cluster, before any zoom. */
const SHORT_LINE = 100;

/** What a picture shows. */
export type Frame = { scene: Scene; view: ZoomTransform; size: Size };
export type GraphPicture = Frame & { bitmap: ImageBitmap };

/** Paints one frame at a time until it is stopped, and again for another theme. Of those that wait, only the last. */
export class GraphPainter {
  #worker = new Worker(new URL("./picture.worker.ts", import.meta.url));
  #stopWatchingTheme = shownTheme.subscribe(() => this.#paintLatest());
  #latest?: Frame;
  #underWay?: Frame;
  #isOutdated = false;

  constructor(onPicture: (picture: GraphPicture) => void, onFailure: (event: Event) => void) {
    this.#worker.onerror = onFailure;
    this.#worker.onmessage = ({ data: bitmap }: MessageEvent<ImageBitmap>) => {
      if (this.#underWay) onPicture({ ...this.#underWay, bitmap });
      this.#underWay = undefined;
      if (this.#isOutdated) this.#paintLatest();
    };
  }

  /** Ask for a picture of a frame. */
  paint(frame: Frame) {
    this.#latest = frame;
    this.#paintLatest();
  }

  /** End the worker. */
  stop() {
    this.#worker.terminate();
    this.#stopWatchingTheme();
  }

  /** Send the latest frame to the worker, or have it sent when the worker is free. */
  #paintLatest() {
    this.#isOutdated = this.#underWay !== undefined;
    if (this.#isOutdated || !this.#latest) return;
    this.#underWay = this.#latest;
    this.#worker.postMessage(requestFor(this.#latest));
  }
}

/** Describe a frame in the terms of the worker, which knows neither the view nor the theme. */
function requestFor({ scene, view, size }: Frame): PictureRequest {
  const nodeCount = scene.places.length / 2;
  const circles = new Float32Array(3 * nodeCount);
  for (const dot of scene.drawing.dots) {
    const { x, y } = screenPosition(dot, scene, view);
    circles.set([x, y, screenRadius(dot, view)], 3 * dot.index);
  }

  const theme = getComputedStyle(document.documentElement);
  const dots = new Map<string, number[]>();
  for (const [name, group] of Map.groupBy(scene.drawing.dots, (dot) => dot.colour)) {
    const indexes = group.map((dot) => dot.index);
    dots.set(theme.getPropertyValue(`--${name}`), indexes);
  }
  const lineColour = theme.getPropertyValue("--graph-line");
  return {
    ...size,
    pixelRatio: devicePixelRatio,
    circles,
    lines: scene.drawing.lines,
    lineColour,
    shortLine: SHORT_LINE * view.k,
    dots,
  };
}

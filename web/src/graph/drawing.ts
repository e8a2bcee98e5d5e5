/** Laying a graph out, and drawing it on a canvas that pans and zooms. */

import { forceLink, forceManyBody, forceSimulation, forceX, forceY, type SimulationNodeDatum } from "d3-force";
import { select } from "d3-selection";
import { zoom, zoomIdentity } from "d3-zoom";

export type Dot = SimulationNodeDatum & { id: string; title: string; hue: number | null; degree: number };
export type Line = { source: Dot; target: Dot };

const MOST_LABELS = 120;

/** Returns what stops it. Dots that have been placed before move little. */
export function draw(
  canvas: HTMLCanvasElement,
  dots: Dot[],
  lines: Line[],
  centre: string | undefined,
  onPick: (id: string) => void,
) {
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  const byDegree = dots.toSorted((a, b) => Number(b.id === centre) - Number(a.id === centre) || b.degree - a.degree);
  const radius = (dot: Dot) => 3.5 + Math.min(Math.sqrt(dot.degree), 7);
  let [view, moved, frame] = [zoomIdentity, false, 0];
  let hovered: Dot | undefined;

  const isFresh = dots.filter((dot) => dot.x === undefined).length > dots.length / 4;
  const simulation = forceSimulation(dots)
    .force("link", forceLink(lines).distance(45))
    .force("charge", forceManyBody().strength(-90).theta(1.2).distanceMax(600))
    .force("x", forceX().strength(0.07))
    .force("y", forceY().strength(0.07))
    .alpha(isFresh ? 1 : 0.2)
    .alphaDecay(0.05)
    .on("tick", repaint)
    .on("end", () => canvas.setAttribute("aria-busy", "false"));
  canvas.setAttribute("aria-busy", "true");

  const zooming = zoom<HTMLCanvasElement, unknown>()
    .scaleExtent([0.02, 6])
    .on("zoom", (event) => {
      view = event.transform;
      moved ||= Boolean(event.sourceEvent);
      if (event.sourceEvent) repaint();
    });
  select(canvas).call(zooming);

  function repaint() {
    frame ||= requestAnimationFrame(paint);
  }

  function fit(width: number, height: number) {
    const [xs, ys] = [dots.map((dot) => dot.x ?? 0), dots.map((dot) => dot.y ?? 0)];
    const [left, right, top, bottom] = [Math.min(0, ...xs), Math.max(0, ...xs), Math.min(0, ...ys), Math.max(0, ...ys)];
    const scale = Math.min(width / (right - left + 160), height / (bottom - top + 80), 1.8);
    const fitted = zoomIdentity.translate(width / 2, height / 2).scale(scale);
    select(canvas).call(zooming.transform, fitted.translate(-(left + right) / 2, -(top + bottom) / 2));
  }

  function paint() {
    frame = 0;
    const [{ clientWidth: width, clientHeight: height }, style] = [canvas, getComputedStyle(canvas)];
    const colour = (name: string) => style.getPropertyValue(`--${name}`);
    if (!moved) fit(width, height);
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    const at = (dot: Dot) => view.apply([dot.x ?? 0, dot.y ?? 0]);
    const size = (dot: Dot) => Math.max(radius(dot) * Math.min(view.k, 1.2), 1.5);
    const own = lines.filter((line) => line.source === hovered || line.target === hovered);
    for (const [group, name] of [
      [lines, "edge"],
      [own, "accent"],
    ] as const) {
      pen.strokeStyle = colour(name);
      for (const { source, target } of group) {
        pen.beginPath();
        pen.moveTo(...at(source));
        pen.lineTo(...at(target));
        pen.stroke();
      }
    }
    for (const [hue, group] of Map.groupBy(dots, (dot) => dot.hue)) {
      pen.fillStyle = colour(hue === null ? "unsorted" : `hue-${hue}`);
      for (const dot of group) {
        pen.beginPath();
        pen.arc(...at(dot), size(dot), 0, 2 * Math.PI);
        pen.fill();
      }
    }
    // The best connected are labelled first, and a label that would cover another is left out.
    const taken: [number, number, number][] = [];
    Object.assign(pen, {
      font: `11px ${style.fontFamily}`,
      textAlign: "center",
      lineWidth: 3,
      strokeStyle: colour("page"),
    });
    for (const dot of hovered ? [hovered, ...own.flatMap((line) => [line.source, line.target])] : byDegree) {
      const [[x, y], text] = [
        at(dot),
        dot.title.length > 28 && dot !== hovered ? `${dot.title.slice(0, 27)}…` : dot.title,
      ];
      const half = text.length * 3.2;
      if (x < 0 || y < 0 || x > width || y > height || taken.length >= MOST_LABELS) continue;
      if (taken.some(([otherX, otherY, other]) => Math.abs(otherX - x) < half + other + 6 && Math.abs(otherY - y) < 20))
        continue;
      taken.push([x, y, half]);
      pen.fillStyle = colour(dot === hovered || dot.id === centre ? "text" : "faint");
      pen.strokeText(text, x, y + size(dot) + 12);
      pen.fillText(text, x, y + size(dot) + 12);
    }
  }

  const under = (event: MouseEvent) => simulation.find(...view.invert([event.offsetX, event.offsetY]), 14 / view.k);
  canvas.onmousemove = (event) => {
    if (hovered === under(event)) return;
    hovered = under(event);
    canvas.style.cursor = hovered ? "pointer" : "";
    repaint();
  };
  canvas.onclick = (event) => {
    const dot = under(event);
    if (dot) onPick(dot.id);
  };
  const [resizing, theming] = [new ResizeObserver(repaint), new MutationObserver(repaint)];
  resizing.observe(canvas);
  theming.observe(document.documentElement, { attributes: true });
  return () => {
    simulation.stop();
    resizing.disconnect();
    theming.disconnect();
    cancelAnimationFrame(frame);
  };
}

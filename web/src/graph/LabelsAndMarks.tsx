/** What lies over a graph's picture: its labels, which are links, and the marks of its centre and of a chosen dot. */

import type { ZoomTransform } from "d3-zoom";
import { type MouseEvent, useMemo, useState } from "react";
import type { Size } from "../components/useSize";
import { Link } from "../navigation/Link";
import { dotUrl } from "./address";
import { screenPosition, screenRadius } from "./geometry";
import { forcedLabel, type Label, placeLabels, RING_GAP } from "./labels";
import type { Dot, Scene } from "./model";

/** A hub's further lines would only slow down panning. */
const MAX_MARKED_LINES = 200;

type SceneProps = { scene: Scene; view: ZoomTransform };
type LabelsAndMarksProps = SceneProps & { size: Size; soughtId?: string; pointedId?: string };

/** The labels and marks. The dot that is sought, pointed at or tabbed to stands out, with its lines and neighbours. */
export function LabelsAndMarks({ scene, view, size, soughtId, pointedId }: LabelsAndMarksProps) {
  const { dots, centre } = scene.drawing;
  const [focusedId, setFocusedId] = useState<string>();
  const dotsById = useMemo(() => new Map(dots.map((dot) => [dot.id, dot])), [dots]);
  const sought = dotsById.get(soughtId ?? "");
  const marked = sought ?? dotsById.get(pointedId ?? focusedId ?? "");
  const labels = useMemo(() => placeLabels(scene, view, size, sought), [scene, view, size, sought]);
  const lacksLabel = marked && !labels.some((label) => label.dot === marked);
  const extraLabel = lacksLabel ? forcedLabel(marked, scene, view, size) : undefined;

  function classOf(dot: Dot): string {
    const classes = ["graph-label"];
    if (dot === centre) classes.push("centre");
    if (dot === marked) classes.push("marked");
    if (marked && dot !== marked && !marked.neighbours.has(dot)) classes.push("apart");
    return classes.join(" ");
  }

  return (
    <>
      <svg aria-hidden="true">
        {marked && <LinesOf dot={marked} scene={scene} view={view} />}
        {marked && <FilledDot dot={marked} scene={scene} view={view} />}
        {centre && <FilledDot dot={centre} scene={scene} view={view} hasRing />}
      </svg>
      {labels.map((label) => (
        <Link
          key={label.dot.id}
          to={dotUrl(label.dot.id, centre?.id)}
          className={classOf(label.dot)}
          style={styleOf(label)}
          title={label.text === label.dot.title ? undefined : label.dot.title}
          aria-current={label.dot === centre || undefined}
          data-id={label.dot.id}
          draggable={false}
          onClickCapture={ignoreSecondClick}
          onFocus={(event) => setFocusedId(event.target.matches(":focus-visible") ? label.dot.id : undefined)}
          onBlur={() => setFocusedId(undefined)}
        >
          {label.text}
        </Link>
      ))}
      {extraLabel && (
        <span className="graph-label marked" style={styleOf(extraLabel)}>
          {extraLabel.text}
        </span>
      )}
    </>
  );
}

/** Stop the second click of a double click, which would land on whatever the first has put there. */
function ignoreSecondClick(event: MouseEvent) {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Return the style that puts a label in its spot. */
function styleOf({ x, y }: Label) {
  return { translate: `${Math.round(x)}px ${Math.round(y)}px` };
}

type DotProps = SceneProps & { dot: Dot };

/** The lines from a dot to its neighbours. */
function LinesOf({ dot, scene, view }: DotProps) {
  const start = screenPosition(dot, scene, view);
  const neighbours = [...dot.neighbours].slice(0, MAX_MARKED_LINES);
  const ends = neighbours.map((neighbour) => screenPosition(neighbour, scene, view));
  return <path d={ends.map((end) => `M${start.x} ${start.y}L${end.x} ${end.y}`).join("")} />;
}

/** A dot in the accent colour, perhaps with a ring around it. */
function FilledDot({ dot, scene, view, hasRing }: DotProps & { hasRing?: boolean }) {
  const { x, y } = screenPosition(dot, scene, view);
  const radius = screenRadius(dot, view);
  return (
    <>
      <circle cx={x} cy={y} r={radius + 0.5} />
      {hasRing && <circle className="ring" cx={x} cy={y} r={radius + RING_GAP - 1} />}
    </>
  );
}

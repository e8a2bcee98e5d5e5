/**
 * The surface on which a graph is seen, panned, zoomed and clicked.
 *
 * Its lines and dots are a picture, which is shifted and scaled until the next one has been painted. So no frame waits
 * for the painting, however large the graph.
 */

import { type ZoomTransform, zoomIdentity } from "d3-zoom";
import { Maximize, ZoomIn, ZoomOut } from "lucide-react";
import { type MouseEvent, useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from "react";
import { IconButton } from "../components/Button";
import { type Size, useSize } from "../components/useSize";
import { navigate } from "../navigation/router";
import { type Store, useStore } from "../state/store";
import { dotUrl } from "./address";
import { GraphPainter, type GraphPicture } from "./GraphPainter";
import { dotAt, isInView, placeAt, screenPosition, viewAround, viewThatFits } from "./geometry";
import { LabelsAndMarks } from "./LabelsAndMarks";
import type { Dot, Scene } from "./model";
import { useWorkerFailure } from "./useWorkerFailure";
import { useZoom, ZOOM_STEP } from "./useZoom";

/** Below this zoom, a dot that is sought cannot be told from those around it, unless the dots are few. */
const LEAST_READABLE_ZOOM = 0.5;
const FEW_DOTS = 150;

type GraphMapProps = {
  scene: Scene;
  /** The pan and zoom that the user has chosen, or null to fit the scene. */
  chosenView: Store<ZoomTransform | null>;
  /** The dot to bring into view and mark. */
  soughtId?: string;
};

/** A scene, with its labels and the buttons that zoom it. */
export function GraphMap({ scene, chosenView, soughtId }: GraphMapProps) {
  const surface = useRef<HTMLDivElement>(null);
  const size = useSize(surface);
  const chosen = useStore(chosenView);
  const fitted = useMemo(() => size && viewThatFits(scene, size), [scene, size]);
  const { canvas, picture } = usePicture(scene, chosen ?? fitted, size);
  const view = chosen ?? picture?.view ?? zoomIdentity;
  const { zoomBy, handleKeyDown } = useZoom(surface, view, chosenView);
  const [pointedId, setPointedId] = useState<string>();

  const reveal = useEffectEvent((id: string) => {
    const dot = scene.drawing.dots.find((each) => each.id === id);
    if (!dot || !size) return;
    const isReadable = view.k >= LEAST_READABLE_ZOOM || scene.drawing.dots.length <= FEW_DOTS;
    if (isReadable && isInView(screenPosition(dot, scene, view), size)) return;
    chosenView.set(viewAround(placeAt(scene.places, dot.index), Math.max(view.k, 1), size));
  });
  // The dot is followed while the layout moves it.
  useEffect(() => {
    if (soughtId) reveal(soughtId);
  }, [soughtId, scene.places]);

  function dotUnder({ nativeEvent }: MouseEvent): Dot | undefined {
    const corner = surface.current?.getBoundingClientRect();
    if (!picture || !corner) return undefined;
    return dotAt({ x: nativeEvent.clientX - corner.x, y: nativeEvent.clientY - corner.y }, picture.scene, view);
  }

  function handleMouseMove(event: MouseEvent) {
    const label = (event.target as Element).closest("a");
    setPointedId(label ? label.dataset.id : dotUnder(event)?.id);
  }

  function handleClick(event: MouseEvent) {
    setPointedId(undefined);
    const isOnLabel = (event.target as Element).closest("a") !== null;
    const dot = dotUnder(event);
    if (dot && !isOnLabel && event.detail < 2) navigate(dotUrl(dot.id, picture?.scene.drawing.centre?.id));
  }

  return (
    <div className="graph-frame">
      {/* biome-ignore lint/a11y/useSemanticElements: it groups links, not the fields of a form */}
      <div
        ref={surface}
        className={pointedId ? "graph-map pointing" : "graph-map"}
        role="group"
        aria-label="Graph"
        aria-description="The arrow keys pan, and plus and minus zoom."
        aria-busy={picture?.scene !== scene || !scene.isSettled}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard pans it
        tabIndex={0}
        onKeyDown={handleKeyDown}
        onMouseMove={handleMouseMove}
        onMouseLeave={() => setPointedId(undefined)}
        onClick={handleClick}
      >
        <canvas ref={canvas} style={picture && { ...picture.size, transform: shift(picture.view, view) }} />
        {picture && size && (
          <LabelsAndMarks scene={picture.scene} view={view} size={size} soughtId={soughtId} pointedId={pointedId} />
        )}
      </div>
      <div className="graph-zoom">
        <IconButton icon={ZoomIn} label="Zoom in" repeats onClick={() => zoomBy(ZOOM_STEP)} />
        <IconButton icon={ZoomOut} label="Zoom out" repeats onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon={Maximize} label="Fit the graph" onClick={() => chosenView.set(null)} />
      </div>
    </div>
  );
}

/** Keep a picture of a scene on the canvas that is given the returned ref, and return the picture that is there. */
function usePicture(scene: Scene, view?: ZoomTransform, size?: Size) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useRef<GraphPainter>(null);
  const [picture, setPicture] = useState<GraphPicture>();
  const reportFailure = useWorkerFailure();

  useEffect(() => {
    painter.current = new GraphPainter(setPicture, reportFailure);
    return () => painter.current?.stop();
  }, [reportFailure]);

  useEffect(() => {
    if (view && size && size.height > 0) painter.current?.paint({ scene, view, size });
  }, [scene, view, size]);

  useLayoutEffect(() => {
    if (!picture || !canvas.current) return;
    canvas.current.width = picture.bitmap.width;
    canvas.current.height = picture.bitmap.height;
    canvas.current.getContext("bitmaprenderer")?.transferFromImageBitmap(picture.bitmap);
  }, [picture]);

  return { canvas, picture };
}

/** Return the CSS transform that makes a picture which was painted for one view fit another. */
function shift(painted: ZoomTransform, wanted: ZoomTransform): string {
  const scale = wanted.k / painted.k;
  return `translate(${wanted.x - scale * painted.x}px, ${wanted.y - scale * painted.y}px) scale(${scale})`;
}

/** The graph of items and edges, with its filters. */

import { useEffect, useMemo, useRef, useState } from "react";
import { useDimensions, useOperation } from "../api/cache";
import type { Schema } from "../api/types";
import { DimensionDot } from "../components/DimensionDot";
import { EmptyState } from "../components/EmptyState";
import { SearchInput } from "../components/SearchInput";
import { WhenLoaded } from "../components/WhenLoaded";
import { formatCount } from "../format/numbers";
import { DRAWN_KINDS } from "../format/tags";
import { navigate } from "../navigation/router";
import { itemUrl } from "../navigation/urls";
import { useDebounced } from "../state/useDebounced";
import { GraphCanvas } from "./GraphCanvas";
import { buildDrawing, type Dot, type GraphFilters, type GraphReply } from "./model";

const MAX_ITEMS = 5000;
const MAX_ITEMS_AROUND_CENTRE = 500;
const MAX_DIMENSION_CHIPS = 12;
const FILTER_DELAY_MS = 200;

type GraphProps = { centreId?: string };

/** The graph of the whole knowledge base, or of what lies around one item. */
export function Graph({ centreId }: GraphProps) {
  const limit = centreId ? MAX_ITEMS_AROUND_CENTRE : MAX_ITEMS;
  const query = useOperation("get_graph", { id: centreId, limit });
  return <WhenLoaded query={query}>{(graph) => <FilteredGraph graph={graph} centreId={centreId} />}</WhenLoaded>;
}

type FilteredGraphProps = { graph: GraphReply; centreId?: string };

/** The canvas, the controls that filter it, and a count of what it shows. */
function FilteredGraph({ graph, centreId }: FilteredGraphProps) {
  const [typed, setTyped] = useState("");
  const [kind, setKind] = useState("");
  const [dimension, setDimension] = useState("");
  const [linkedOnly, setLinkedOnly] = useState(false);
  const titleText = useDebounced(typed.trim().toLowerCase(), FILTER_DELAY_MS);
  const filters = useMemo(() => ({ titleText, kind, dimension, linkedOnly }), [titleText, kind, dimension, linkedOnly]);
  const { canvas, drawing } = useGraphCanvas(graph, centreId, filters);
  const dimensions = useDimensions();

  if (graph.nodes.length === 0)
    return <EmptyState title="Nothing to draw yet">Add some items, and link them.</EmptyState>;
  const size = `${formatCount(drawing.dots.length, "item")}, ${formatCount(drawing.lines.length, "edge")}`;
  const cutOffNote = centreId ? "; there are more" : "; these are the newest";
  return (
    <div className="graph">
      <canvas ref={canvas} role="img" aria-label={`A graph of ${size}`} />
      <div className="controls">
        <SearchInput label="Filter by title" value={typed} onChange={setTyped} />
        <select aria-label="Filter by kind" value={kind} onChange={(event) => setKind(event.target.value)}>
          <option value="">Any kind</option>
          {DRAWN_KINDS.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <button type="button" className="chip" aria-pressed={linkedOnly} onClick={() => setLinkedOnly(!linkedOnly)}>
          Linked only
        </button>
        <DimensionToggles dimensions={dimensions} chosen={dimension} onChange={setDimension} />
      </div>
      <small className="size">
        {size}
        {!graph.complete && cutOffNote}
      </small>
    </div>
  );
}

type DimensionTogglesProps = {
  dimensions: Schema<"Dimension">[];
  chosen: string;
  onChange: (dimension: string) => void;
};

/** A chip for each of the first dimensions. Pressing the chosen one turns the filter off. */
function DimensionToggles({ dimensions, chosen, onChange }: DimensionTogglesProps) {
  function toggle(name: string) {
    onChange(name === chosen ? "" : name);
  }

  return dimensions.slice(0, MAX_DIMENSION_CHIPS).map(({ name }) => (
    <button key={name} type="button" className="chip" aria-pressed={name === chosen} onClick={() => toggle(name)}>
      <DimensionDot name={name} /> {name}
    </button>
  ));
}

/**
 * Draw a graph on the canvas that is given the returned ref.
 *
 * Dots keep their places when the graph or filters change.
 */
function useGraphCanvas(graph: GraphReply, centreId: string | undefined, filters: GraphFilters) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const earlierDots = useRef(new Map<string, Dot>());
  const drawing = useMemo(
    () => buildDrawing(graph, centreId, filters, earlierDots.current),
    [graph, centreId, filters],
  );

  useEffect(() => {
    for (const dot of drawing.dots) {
      earlierDots.current.set(dot.id, dot);
    }
    if (!canvas.current) return;
    const graphCanvas = new GraphCanvas(canvas.current, drawing, (id) => navigate(itemUrl(id)));
    return () => graphCanvas.stop();
  }, [drawing]);

  return { canvas, drawing };
}

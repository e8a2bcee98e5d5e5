/** The graph of items and edges, between its controls and its caption. */

import { useMemo, useState } from "react";
import { EmptyState } from "../components/EmptyState";
import { WhenLoaded } from "../components/WhenLoaded";
import { formatCount } from "../format/numbers";
import { Link } from "../navigation/Link";
import { currentUrl } from "../navigation/router";
import { itemUrl } from "../navigation/urls";
import { useStore } from "../state/store";
import { filtersInUrl, type GraphFilters, type GraphScope, graphUrlWith, scopeInUrl } from "./address";
import { DotFinder } from "./DotFinder";
import { GraphControls } from "./GraphControls";
import { GraphMap } from "./GraphMap";
import { memoryOf } from "./memory";
import { buildDrawing, type GraphDrawing } from "./model";
import { type LoadedGraph, useGraph } from "./useGraph";
import { type Layout, useLayout } from "./useLayout";

type GraphViewProps = {
  /** The item whose graph this is. Without one, it is the whole knowledge base's. */
  homeId?: string;
};

/** The graph that the address names. */
export function GraphView({ homeId }: GraphViewProps) {
  const url = useStore(currentUrl);
  const scope = scopeInUrl(url, homeId);
  const query = useGraph(scope);
  return (
    <WhenLoaded query={query}>
      {(graph) => <LaidOutGraph graph={graph} scope={scope} filters={filtersInUrl(url)} homeId={homeId} />}
    </WhenLoaded>
  );
}

type ChoiceProps = GraphViewProps & { scope: GraphScope; filters: GraphFilters };

/** A graph, once its dots have their first places. */
function LaidOutGraph({ graph, ...choices }: ChoiceProps & { graph: LoadedGraph }) {
  const layout = useLayout(graph);
  if (!layout) return <p className="loading">Loading…</p>;
  return <FilteredGraph layout={layout} {...choices} />;
}

/** The dots that pass the filters. A filter only hides dots, so the others stay where they are. */
function FilteredGraph({ layout, scope, filters, homeId }: ChoiceProps & { layout: Layout }) {
  const { graph, places, isSettled } = layout;
  const { kind, dimension, linkedOnly } = filters;
  const drawing = useMemo(
    () => buildDrawing(graph, { kind, dimension, linkedOnly }),
    [graph, kind, dimension, linkedOnly],
  );
  const scene = useMemo(() => ({ drawing, places, isSettled }), [drawing, places, isSettled]);
  const [soughtId, setSoughtId] = useState<string>();

  return (
    <div className="graph-view">
      <div className="graph-controls">
        <DotFinder drawing={drawing} onSeek={setSoughtId} />
        <GraphControls scope={scope} filters={filters} />
      </div>
      {drawing.dots.length > 0 ? (
        <GraphMap scene={scene} chosenView={memoryOf(graph.scope).view} soughtId={soughtId} />
      ) : (
        <EmptyState title="Nothing to draw">
          {graph.nodes.length > 0 ? "No item passes the filters." : "Add some items, and link them."}
        </EmptyState>
      )}
      <Caption drawing={drawing} isComplete={graph.complete} homeId={homeId} />
    </div>
  );
}

type CaptionProps = GraphViewProps & { drawing: GraphDrawing; isComplete: boolean };

/** How much is drawn, a link to the centre's item, and after a walk, one to where it began. */
function Caption({ drawing, isComplete, homeId }: CaptionProps) {
  const { centre } = drawing;
  const cutOffNote = centre ? "; there are more" : "; these are the newest";
  return (
    <div className="graph-caption">
      <small role="status">
        {formatCount(drawing.dots.length, "item")}, {formatCount(drawing.edgeCount, "edge")}
        {!isComplete && cutOffNote}
      </small>
      {centre && centre.id !== homeId && (
        <Link to={graphUrlWith("centre", "")} className="button quiet">
          {homeId ? "To the start" : "Whole graph"}
        </Link>
      )}
      {centre && (
        <Link to={itemUrl(centre.id)} className="button">
          <span className="clip">Open {centre.title}</span>
        </Link>
      )}
    </div>
  );
}

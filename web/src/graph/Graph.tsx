/** The graph, whose code is loaded only when it is first shown. */

import { lazy, Suspense } from "react";
import { ErrorBoundary, loadCode } from "../components/ErrorBoundary";

const GraphView = lazy(async () => {
  const loaded = await loadCode(import("./GraphView"));
  return { default: loaded.GraphView };
});

type GraphProps = { centreId?: string };

/** The graph of the whole knowledge base, or of what lies around one item. */
export function Graph({ centreId }: GraphProps) {
  return (
    <ErrorBoundary>
      <Suspense fallback={<p className="loading">Loading…</p>}>
        <GraphView homeId={centreId} />
      </Suspense>
    </ErrorBoundary>
  );
}

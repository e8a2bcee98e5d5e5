/** The graph, whose code is loaded only when it is first shown. */

import { lazy, Suspense } from "react";

const GraphView = lazy(async () => ({ default: (await import("./GraphView")).GraphView }));

type GraphProps = { centreId?: string };

/** The graph of the whole knowledge base, or of what lies around one item. */
export function Graph({ centreId }: GraphProps) {
  return (
    <Suspense fallback={<p className="loading">Loading…</p>}>
      <GraphView homeId={centreId} />
    </Suspense>
  );
}

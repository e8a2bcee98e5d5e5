/**
 * Reading the graph from the server, and keeping it current.
 *
 * It bypasses the cache, which would read a large graph again at every write, and hold up all else meanwhile.
 */

import { useEffect, useState } from "react";
import { countUnfinishedJobs, latestFeedEvent, online } from "../api/changeFeed";
import { callOperation } from "../api/client";
import type { Reply } from "../api/types";
import type { GraphScope } from "./address";

export type GraphReply = Reply<"get_graph">;
/** A reply, and the scope for which it was asked. */
export type LoadedGraph = GraphReply & { scope: GraphScope };

const MAX_ITEMS = 20_000;
const MAX_ITEMS_AROUND_CENTRE = 1000;
/** The least pause between two readings, as a multiple of the time that the last took. */
const PAUSE_FACTOR = 15;
const MAX_PAUSE_MS = 30_000;

/** The last reply for the whole graph, to show at once when the user comes back to it. */
let lastWholeGraph: LoadedGraph | undefined;

/** Read a graph, and again after writes. The last one stays until the next arrives, and is kept if they are equal. */
export function useGraph({ centreId, steps, attachments }: GraphScope) {
  const [data, setData] = useState<LoadedGraph>();
  const [error, setError] = useState<Error | null>(null);
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    const scope = { centreId, steps, attachments };
    let shown = !centreId && lastWholeGraph?.scope.attachments === attachments ? lastWholeGraph : undefined;
    if (shown) setData(shown);
    setError(null);

    return afterEachWrite(async (signal) => {
      let failure: Error | null = null;
      try {
        const graph = await fetchGraph(scope);
        if (JSON.stringify(graph) !== JSON.stringify(shown)) shown = graph;
      } catch (error) {
        failure = error as Error;
      }
      if (signal.aborted) return;
      if (!centreId) lastWholeGraph = shown;
      setData(shown);
      setError(failure);
    });
  }, [centreId, steps, attachments, attempt]);

  return { data, error, refetch: () => setAttempt(attempt + 1) };
}

/** Ask the server for a graph. */
async function fetchGraph(scope: GraphScope): Promise<LoadedGraph> {
  const { centreId, steps, attachments } = scope;
  const limit = centreId ? MAX_ITEMS_AROUND_CENTRE : MAX_ITEMS;
  const reply = await callOperation("get_graph", { id: centreId, depth: steps, limit, attachments });
  return { ...reply, scope };
}

/** Run `read` now and after writes, the less often the longer it takes. It returns the function that stops that. */
function afterEachWrite(read: (signal: AbortSignal) => Promise<void>): () => void {
  const stopper = new AbortController();
  let stateWhenRead = "";
  let isWaiting = false;

  async function readIfChanged() {
    if (isWaiting || stopper.signal.aborted || stateWhenRead === storeState()) return;
    isWaiting = true;
    stateWhenRead = storeState();
    const started = performance.now();
    await read(stopper.signal);
    const pause = Math.min(PAUSE_FACTOR * (performance.now() - started), MAX_PAUSE_MS);
    setTimeout(() => {
      isWaiting = false;
      readIfChanged();
    }, pause);
  }

  readIfChanged();
  const unsubscribe = latestFeedEvent.subscribe(readIfChanged);
  return () => {
    stopper.abort();
    unsubscribe();
  };
}

/** Return a text that changes with each write, and when the last job ends, since it is a job that makes links' edges. */
function storeState(): string {
  const event = latestFeedEvent.get();
  return `${event?.seq} ${countUnfinishedJobs(event?.jobs) === 0} ${online.get()}`;
}

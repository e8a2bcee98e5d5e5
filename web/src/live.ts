/** Following the server's change feed, so that a write from anywhere shows without a reload. */

import { events, refresh, type Schema, token } from "./api";
import { Shared } from "./stored";

type Feed = { seq: number; said: number; runs: Record<string, string>; jobs: Schema<"Stats">["jobs"] };

export const online = new Shared(true);
export const feed = new Shared<Feed | null>(null);

const OF_WORK = ["get_conversation", "get_run", "list_conversations", "list_jobs"] as const;
let refreshing = false;
let behind = false;

/** One round at a time, with a pause after it, so that a long import does not flood the server. */
async function refreshAll() {
  behind = true;
  if (refreshing) return;
  refreshing = true;
  while (behind) {
    behind = false;
    const started = performance.now();
    await refresh();
    await pause(2 * (performance.now() - started));
  }
  refreshing = false;
}

/** A hidden tab lets go of the feed, since a browser's tabs share six connections to a server. */
export async function follow() {
  let hiding = new AbortController();
  document.addEventListener("visibilitychange", () => document.hidden && hiding.abort());
  for (; ; await pause(hiding.signal.aborted ? 0 : 1000)) {
    while (document.hidden)
      await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
    hiding = new AbortController();
    let last: Feed | undefined;
    try {
      for await (const now of token.get() ? events<Feed>("changes", { signal: hiding.signal }) : []) {
        online.set(true);
        feed.set(now);
        const settled = unfinished(now.jobs) === 0 && unfinished(last?.jobs) > 0;
        if (now.seq !== last?.seq || settled) void refreshAll();
        else for (const name of OF_WORK) void refresh(name);
        last = now;
      }
    } catch {
      // Whatever ended it, the loop tries again.
    }
    if (token.get() && !hiding.signal.aborted) online.set(false);
  }
}

export function unfinished(jobs?: Feed["jobs"]) {
  return (jobs?.queued ?? 0) + (jobs?.running ?? 0);
}

function pause(ms: number) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** The server's change feed, which is followed so that a write from anywhere shows without a reload. */

import { Store } from "../state/store";
import { refresh } from "./cache";
import { hasStatus, STATUS, streamEvents } from "./client";
import type { Operation, Schema } from "./types";

type JobCounts = Schema<"Stats">["jobs"];

/** What the server sends whenever items, messages, runs or jobs change. `seq` changes with every write to an item. */
type FeedEvent = { seq: number; said: number; spent: number; runs: Record<string, string>; jobs: JobCounts };

/** How a connection ended: after it had worked, without ever working, or because the token was refused. */
type Ending = "closed" | "failed" | "refused";

const RECONNECT_DELAY_MS = 100;
const RETRY_DELAY_MS = 1000;
/** The pause after a refresh, as a multiple of the time that the refresh took. */
const REFRESH_PAUSE_FACTOR = 2;
/** The operations whose replies can change while no item does. */
const PROGRESS_OPERATIONS: Operation[] = ["get_conversation", "get_run", "list_conversations", "list_jobs"];

/** Whether the server can be reached. */
export const online = new Store(true);
/** The feed's latest event, or null before the first. */
export const latestFeedEvent = new Store<FeedEvent | null>(null);

let isRefreshing = false;
let needsRefresh = false;

/**
 * Follow the feed for as long as the page is open, and reconnect whenever it ends.
 *
 * The server is away only if a new connection fails, since it also ends the feed of a token that it has revoked.
 * A hidden tab lets go of the feed, since a browser's tabs share six connections to a server.
 */
export async function followChangeFeed() {
  let connection = new AbortController();
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) connection.abort();
  });
  while (true) {
    while (document.hidden) {
      await nextVisibilityChange();
    }
    connection = new AbortController();
    const ending = await readFeed(connection.signal);
    if (ending === "refused") return;
    const isAway = ending === "failed" && !connection.signal.aborted;
    if (isAway) online.set(false);
    await sleep(isAway ? RETRY_DELAY_MS : RECONNECT_DELAY_MS);
  }
}

/** Return how many jobs are queued or running. */
export function countUnfinishedJobs(jobs?: JobCounts): number {
  const queued = jobs?.queued ?? 0;
  const running = jobs?.running ?? 0;
  return queued + running;
}

/** Connect to the feed and act on its events until the connection ends. */
async function readFeed(signal: AbortSignal): Promise<Ending> {
  let previous: FeedEvent | undefined;
  try {
    for await (const event of streamEvents<FeedEvent>("changes", { signal })) {
      online.set(true);
      latestFeedEvent.set(event);
      refreshWhatChanged(event, previous);
      previous = event;
    }
  } catch (error) {
    if (hasStatus(error, STATUS.unauthorized)) return "refused";
  }
  return previous ? "closed" : "failed";
}

/** Refresh everything if an item has changed or the last job has ended, and otherwise only the progress of work. */
function refreshWhatChanged(event: FeedEvent, previous: FeedEvent | undefined) {
  if (event.spent !== previous?.spent) refresh("kb_stats");
  const itemsChanged = event.seq !== previous?.seq;
  const lastJobEnded = countUnfinishedJobs(event.jobs) === 0 && countUnfinishedJobs(previous?.jobs) > 0;
  if (itemsChanged || lastJobEnded) {
    refreshAllThrottled();
    return;
  }
  for (const name of PROGRESS_OPERATIONS) {
    refresh(name);
  }
}

/**
 * Refresh every reply, one round at a time and with a pause after it, so that a long import does not flood the server.
 */
async function refreshAllThrottled() {
  needsRefresh = true;
  if (isRefreshing) return;
  isRefreshing = true;
  while (needsRefresh) {
    needsRefresh = false;
    const started = performance.now();
    await refresh();
    const elapsed = performance.now() - started;
    await sleep(REFRESH_PAUSE_FACTOR * elapsed);
  }
  isRefreshing = false;
}

/** Wait until the tab is next shown or hidden. */
function nextVisibilityChange() {
  return new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}

/** Wait for some milliseconds. */
function sleep(ms: number) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

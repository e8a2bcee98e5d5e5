/** Starting the Integrate workflow, and keeping track of each item's latest attempt. */

import { useEffect } from "react";
import { useOperation } from "../api/cache";
import { callOperation, hasStatus, STATUS } from "../api/client";
import type { Reply } from "../api/types";
import { isRunActive } from "../chat/RunOutcome";
import { errorMessage } from "../state/notices";
import { PersistentMap } from "../state/PersistentMap";
import { useStore } from "../state/store";
import { saveBeforeWork } from "./drafts";

/** How long a run that went well is still reported. One that failed is reported until it is dismissed. */
const SUCCESS_SHOWN_MS = 60 * 60_000;

/** An attempt to integrate an item: its run, or why that could not start. */
type Attempt = { runId?: string; refusal?: string };
type Run = Reply<"get_run">;

/** Each item's latest attempt, by the item's id. */
const attempts = new PersistentMap<Attempt>("integration/");

/** Save what has been typed, and start the workflow on an item. */
export async function startIntegration(itemId: string) {
  if (!(await saveBeforeWork(itemId))) return;
  let attempt: Attempt;
  try {
    const started = await callOperation("execute_workflow", { workflow: "integrate", id: itemId });
    attempt = { runId: started.run };
  } catch (error) {
    attempt = { refusal: errorMessage(error) };
  }
  attempts.set(itemId, attempt);
}

/** Stop reporting an item's latest attempt. */
export function dismissIntegration(itemId: string) {
  attempts.delete(itemId);
}

/** Return how an item's latest attempt stands. One that is no longer worth reporting is dismissed. */
export function useIntegration(itemId: string) {
  const attempt = useStore(attempts.entries).get(itemId);
  const query = useOperation("get_run", attempt?.runId ? { run: attempt.runId } : null);
  const isOver = hasStatus(query.error, STATUS.notFound) || (query.data !== undefined && isOldNews(query.data));
  useEffect(() => {
    if (isOver) dismissIntegration(itemId);
  }, [isOver, itemId]);

  const run = isOver ? undefined : query.data;
  const isRunning = run ? isRunActive(run) : query.isLoading;
  return { run, isRunning, failure: attempt?.refusal || run?.error };
}

/** Return whether a run that went well did so long ago, or has been undone, so that fewer items bear its changes. */
function isOldNews(run: Run): boolean {
  if (run.status !== "completed") return false;
  const touchedOnCompletion = run.summary.items_touched as string[];
  const wasUndone = run.items_touched.length < touchedOnCompletion.length;
  return wasUndone || Date.now() - Date.parse(run.created) > SUCCESS_SHOWN_MS;
}

/** How a run stands, and what it has cost. */

import type { Schema } from "../api/types";
import { UndoButton } from "../components/UndoButton";
import { formatSpend } from "../format/numbers";
import { joinFacts } from "../format/text";

/** One turn of an agent, or one task of a worker. */
export type Run = Schema<"RunView">;

const STATUS_LABELS = { queued: "Waiting", running: "Working…", completed: "", failed: "", cancelled: "Stopped" };

/** Return whether a run has yet to end. */
export function isRunActive(run: Run): boolean {
  return run.status === "queued" || run.status === "running";
}

type RunOutcomeProps = { run: Run; workers: Run[] };

/** A run's error, status and cost. Once it and its workers have ended, what they wrote can be undone here. */
export function RunOutcome({ run, workers }: RunOutcomeProps) {
  const facts = [STATUS_LABELS[run.status]];
  const spend = totalSpend(run, workers);
  if (spend.calls) facts.push(run.agent, formatSpend(spend));
  const allRuns = [run, ...workers];
  const haveAllEnded = !allRuns.some(isRunActive);
  const hasWritten = allRuns.some((each) => each.items_touched.length > 0);
  return (
    <>
      {run.error && <p className="alert">{run.error}</p>}
      <div className="row outcome">
        <small className={isRunActive(run) ? "grow working" : "grow"}>{joinFacts(facts)}</small>
        {haveAllEnded && hasWritten && <UndoButton runId={run.run} />}
      </div>
    </>
  );
}

/** Return a run's spend with that of its workers added. */
function totalSpend(run: Run, workers: Run[]): Schema<"Spend"> {
  const total = { ...run.spend };
  for (const worker of workers) {
    total.calls += worker.spend.calls;
    total.unpriced += worker.spend.unpriced;
    total.cost += worker.spend.cost;
    total.input_tokens += worker.spend.input_tokens;
    total.output_tokens += worker.spend.output_tokens;
  }
  return total;
}

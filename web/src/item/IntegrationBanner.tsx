/** The progress of the Integrate workflow. */

import { useOperation } from "../api/cache";
import type { Reply } from "../api/types";
import { isRunActive } from "../chat/RunOutcome";
import { UndoButton } from "../components/UndoButton";
import { plainText } from "../format/text";

type IntegrationBannerProps = { runId: string };

/** A banner that says what an Integrate run has found, and offers to undo it. It goes once the run is undone. */
export function IntegrationBanner({ runId }: IntegrationBannerProps) {
  const run = useOperation("get_run", { run: runId }).data;
  if (run && wasUndone(run)) return null;
  let message = "Looking for connections…";
  let canUndo = false;
  if (run && !isRunActive(run)) {
    message = run.error || plainText(String(run.summary.result));
    canUndo = run.items_touched.length > 0;
  }
  return (
    <div className="banner" role="status">
      <span className="clip grow">{message}</span>
      {canUndo && <UndoButton runId={runId} />}
    </div>
  );
}

/** Return whether a run has been undone, which shows in fewer items bearing its changes than did when it completed. */
function wasUndone(run: Reply<"get_run">): boolean {
  if (run.status !== "completed") return false;
  const touchedOnCompletion = run.summary.items_touched as string[];
  return run.items_touched.length < touchedOnCompletion.length;
}

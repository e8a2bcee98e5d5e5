/** The progress of the Integrate workflow. */

import { Sparkles } from "lucide-react";
import { useOperation } from "../api/cache";
import type { Reply } from "../api/types";
import { tryOperation } from "../api/write";
import { isRunActive } from "../chat/RunOutcome";
import { Button } from "../components/Button";
import { UndoButton } from "../components/UndoButton";
import { plainText } from "../format/text";
import { Store, useStore } from "../state/store";
import { Draft } from "./drafts";

/** Each item's latest Integrate run, by the item's id. */
const runIds = new Store<Record<string, string>>({});

type IntegrationProps = { itemId: string };

/** A button that saves what has been typed, and starts the Integrate workflow. */
export function IntegrateButton({ itemId }: IntegrationProps) {
  async function integrate() {
    await Draft.saveAll();
    const started = await tryOperation("execute_workflow", { workflow: "integrate", id: itemId });
    if (started) runIds.set({ ...runIds.get(), [itemId]: started.run });
  }

  return (
    <Button icon={Sparkles} onClick={integrate} aria-label="Integrate" title="Find its connections, and append them">
      <span className="spare-label">Integrate</span>
    </Button>
  );
}

/** A banner that says what an Integrate run has found, and offers to undo it. It goes once the run is undone. */
export function IntegrationBanner({ itemId }: IntegrationProps) {
  const runId = useStore(runIds)[itemId];
  const run = useOperation("get_run", runId ? { run: runId } : null).data;
  if (!runId) return null;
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

/** Undoing what a run wrote. */

import { Undo2 } from "lucide-react";
import { useState } from "react";
import type { Reply } from "../api/types";
import { tryOperation } from "../api/write";
import { formatCount } from "../format/numbers";
import { plainText } from "../format/plainText";
import { saveBeforeWork } from "../item/drafts";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { ObstacleList, reportUndo } from "./UndoReport";

const MAX_LISTED_CHANGES = 100;

type UndoPlan = Reply<"undo">;
type UndoButtonProps = { runId: string };

/** A button that shows what undoing a run would do, and then asks. */
export function UndoButton({ runId }: UndoButtonProps) {
  const [plan, setPlan] = useState<UndoPlan>();

  async function showPlan() {
    if (!(await saveBeforeWork())) return;
    const preview = await tryOperation("undo", { run: runId, preview: true });
    setPlan(preview);
  }

  async function undo() {
    const undone = await tryOperation("undo", { run: runId });
    setPlan(undefined);
    if (undone) reportUndo(undone);
  }

  return (
    <>
      <Button className="quiet" icon={Undo2} onClick={showPlan}>
        Undo
      </Button>
      {plan && <UndoDialog plan={plan} onConfirm={undo} onCancel={() => setPlan(undefined)} />}
    </>
  );
}

type UndoDialogProps = { plan: UndoPlan; onConfirm: () => Promise<void>; onCancel: () => void };

/** A dialog that lists the changes that can be undone, and why the others cannot. */
function UndoDialog({ plan, onConfirm, onCancel }: UndoDialogProps) {
  const canUndo = plan.reversed.length > 0;
  const changes = plan.reversed.slice(0, MAX_LISTED_CHANGES);
  const unlisted = plan.reversed.length - changes.length;
  return (
    <Dialog label="Undo" onClose={onCancel}>
      <div className="form">
        <h2>{canUndo ? "Undo these changes?" : "Nothing can be undone"}</h2>
        {canUndo && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: so that it can be scrolled from the keyboard
          <ul className="plan" aria-label="To undo" tabIndex={0}>
            {changes.map(({ id, title, action, fields }) => (
              <li key={id}>
                {action === "removed" ? "Remove" : `Restore the ${fields.join(", ")} of`}{" "}
                <strong>{plainText(title) || id}</strong>
              </li>
            ))}
            {unlisted > 0 && <li className="faint">And {formatCount(unlisted, "other")}.</li>}
          </ul>
        )}
        {plan.not_reversed.length > 0 && (
          <>
            <p>These will be left:</p>
            <ObstacleList obstacles={plan.not_reversed} />
          </>
        )}
        <div className="row">
          <Button onClick={onCancel}>Cancel</Button>
          <Button className="primary" disabled={!canUndo} onClick={onConfirm}>
            Undo {formatCount(plan.reversed.length, "item")}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

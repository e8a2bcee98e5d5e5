/** Undoing what a run wrote. */

import { Undo2 } from "lucide-react";
import { useState } from "react";
import type { Reply } from "../api/types";
import { tryOperation } from "../api/write";
import { formatCount } from "../format/numbers";
import { notify } from "../state/notices";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

const MAX_LISTED_CHANGES = 100;

type UndoPlan = Reply<"undo">;
type UndoButtonProps = { runId: string };

/** A button that shows what undoing a run would do, and then asks. */
export function UndoButton({ runId }: UndoButtonProps) {
  const [plan, setPlan] = useState<UndoPlan>();

  async function showPlan() {
    const preview = await tryOperation("undo", { run: runId, preview: true });
    setPlan(preview);
  }

  async function undo() {
    setPlan(undefined);
    const undone = await tryOperation("undo", { run: runId });
    if (undone) notify(`Undid the changes to ${formatCount(undone.reversed.length, "item")}.`);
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

type UndoDialogProps = { plan: UndoPlan; onConfirm: () => void; onCancel: () => void };

/** A dialog that lists the changes that can be undone, and why the others cannot. */
function UndoDialog({ plan, onConfirm, onCancel }: UndoDialogProps) {
  const canUndo = plan.reversed.length > 0;
  const changes = plan.reversed.slice(0, MAX_LISTED_CHANGES);
  const obstacles = plan.not_reversed.slice(0, MAX_LISTED_CHANGES);
  return (
    <Dialog label="Undo" onClose={onCancel}>
      <div className="form">
        <h2>{canUndo ? "Undo these changes?" : "Nothing can be undone"}</h2>
        <ul className="plan">
          {changes.map(({ id, title, action, fields }) => (
            <li key={id}>
              {action === "removed" ? "Remove" : `Restore the ${fields.join(", ")} of`} <strong>{title || id}</strong>
            </li>
          ))}
          {obstacles.map(({ id, reason }) => (
            <li key={id + reason} className="faint">
              {id}: {reason}
            </li>
          ))}
        </ul>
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

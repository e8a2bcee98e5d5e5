import { Undo2 } from "lucide-react";
import { useState } from "react";
import { call, type Schema } from "../api";
import { attempt, tell } from "../notices";
import { Button, Dialog } from "../ui";
import { counted } from "../words";

/** Shows what undoing a run would do, and then asks. */
export function UndoButton({ run }: { run: string }) {
  const [plan, setPlan] = useState<Schema<"Undone">>();
  const undo = async () => {
    setPlan(undefined);
    const done = await attempt(call("undo", { run }));
    if (done) tell(`Undid the changes to ${counted(done.reversed.length, "item")}.`);
  };
  return (
    <>
      <Button
        className="quiet"
        icon={Undo2}
        onClick={async () => setPlan(await attempt(call("undo", { run, preview: true })))}
      >
        Undo
      </Button>
      {plan && (
        <Dialog label="Undo" onClose={() => setPlan(undefined)}>
          <div className="form">
            <h2>{plan.reversed.length ? "Undo these changes?" : "Nothing can be undone"}</h2>
            <ul className="plan">
              {plan.reversed.slice(0, 100).map(({ id, title, action, fields }) => (
                <li key={id}>
                  {action === "removed" ? "Remove" : `Restore the ${fields.join(", ")} of`}{" "}
                  <strong>{title || id}</strong>
                </li>
              ))}
              {plan.not_reversed.slice(0, 100).map(({ id, reason }) => (
                <li key={id + reason} className="faint">
                  {id}: {reason}
                </li>
              ))}
            </ul>
            <div className="row">
              <Button onClick={() => setPlan(undefined)}>Cancel</Button>
              <Button className="primary" disabled={!plan.reversed.length} onClick={undo}>
                Undo {counted(plan.reversed.length, "item")}
              </Button>
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}

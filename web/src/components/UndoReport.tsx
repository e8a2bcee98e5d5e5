/** Saying what an undo did, and what it had to leave. */

import type { Reply } from "../api/types";
import { formatCount } from "../format/numbers";
import { plainText } from "../format/plainText";
import { notify } from "../state/notices";
import { Store, useStore } from "../state/store";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

const MAX_LISTED_OBSTACLES = 100;

type Undone = Reply<"undo">;

/** The undo whose report is on show. It is kept here because the button that asked for it may have gone. */
const partialUndo = new Store<Undone | null>(null);

/** Say what an undo did: in a notice if it was whole, and otherwise in a dialog. */
export function reportUndo(undone: Undone) {
  if (undone.not_reversed.length > 0) {
    partialUndo.set(undone);
  } else {
    notify(describeReversed(undone));
  }
}

/** A dialog that lists what the last undo left as it was, and why. It shows nothing after a whole undo. */
export function UndoReport() {
  const undone = useStore(partialUndo);
  if (!undone) return null;
  const title = undone.reversed.length > 0 ? "Partly undone" : "Not undone";
  const close = () => partialUndo.set(null);
  return (
    <Dialog label={title} onClose={close}>
      <div className="form">
        <h2>{title}</h2>
        <p>{describeReversed(undone)} These were left:</p>
        <ObstacleList obstacles={undone.not_reversed} />
        <Button onClick={close}>Close</Button>
      </div>
    </Dialog>
  );
}

type ObstacleListProps = { obstacles: Undone["not_reversed"] };

/** The items that an undo leaves, each with the reason. */
export function ObstacleList({ obstacles }: ObstacleListProps) {
  const unlisted = obstacles.length - MAX_LISTED_OBSTACLES;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: so that it can be scrolled from the keyboard
    <ul className="plan" aria-label="Left as it is" tabIndex={0}>
      {obstacles.slice(0, MAX_LISTED_OBSTACLES).map(({ id, title, reason }) => (
        <li key={id + reason}>
          <strong>{plainText(title) || id}</strong>: <span className="faint">{reason}</span>
        </li>
      ))}
      {unlisted > 0 && <li className="faint">And {formatCount(unlisted, "other")}.</li>}
    </ul>
  );
}

/** Return a sentence that says how much an undo reversed. */
function describeReversed(undone: Undone): string {
  if (undone.reversed.length === 0) return "Nothing was changed.";
  return `Undid changes to ${formatCount(undone.reversed.length, "item")}.`;
}

/** Reading and editing an edge's explanation. What is typed stays in the browser until the server has it. */

import { type KeyboardEvent, useEffect } from "react";
import { refresh } from "../api/cache";
import { online } from "../api/changeFeed";
import { callOperation, hasStatus, STATUS } from "../api/client";
import { submitOnEnter } from "../components/keyboard";
import { errorMessage, notifyError } from "../state/notices";
import { PersistentStore, useStore } from "../state/store";

/** The unsaved explanations, by the ids of their edges. */
type Unsaved = Record<string, string>;

/** As many characters as the server takes. */
export const MAX_EXPLANATION_LENGTH = 10_000;

const unsaved = new PersistentStore<Unsaved>("explanations", {});
const edgesBeingSaved = new Set<string>();

type ExplanationProps = { edgeId: string; label: string; saved: string };

/** A field as tall as its text. It is saved on Enter and on leaving it or its page, unless Escape drops the change. */
export function Explanation({ edgeId, label, saved }: ExplanationProps) {
  const text = useStore(unsaved)[edgeId] ?? saved;
  useEffect(() => saveNow, [edgeId]);

  function saveNow() {
    save(edgeId);
  }

  function handleKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape" && !event.nativeEvent.isComposing) forget(edgeId);
    submitOnEnter(saveNow)(event);
  }

  return (
    <div className="explanation" data-text={text}>
      <textarea
        aria-label={label}
        placeholder="Why?"
        rows={1}
        maxLength={MAX_EXPLANATION_LENGTH}
        value={text}
        onChange={(event) => unsaved.set({ ...unsaved.get(), [edgeId]: event.target.value })}
        onKeyDown={handleKeyDown}
        onBlur={saveNow}
      />
    </div>
  );
}

/** Save the explanations that an earlier visit left, or that could not be sent: now, and when the server is back. */
export function useUnsavedExplanations() {
  const isOnline = useStore(online);
  useEffect(() => {
    if (!isOnline) return;
    for (const edgeId of Object.keys(unsaved.get())) {
      save(edgeId);
    }
  }, [isOnline]);
}

/** Send what has been typed for an edge, if anything. If that fails it is kept, unless the edge is gone. */
async function save(edgeId: string) {
  const explanation = unsaved.get()[edgeId];
  if (explanation === undefined || edgesBeingSaved.has(edgeId)) return;
  edgesBeingSaved.add(edgeId);
  try {
    await callOperation("update_edge", { edge_id: edgeId, explanation });
    await refresh("resolve_edges");
  } catch (error) {
    reportFailure(edgeId, explanation, error);
    return;
  } finally {
    edgesBeingSaved.delete(edgeId);
  }
  if (unsaved.get()[edgeId] === explanation) forget(edgeId);
  await save(edgeId); // More may have been typed meanwhile.
}

/** Say why an explanation was not saved. One whose edge is gone is quoted, since no field will show it again. */
function reportFailure(edgeId: string, explanation: string, error: unknown) {
  if (hasStatus(error, STATUS.notFound)) {
    notifyError(`The edge was removed before its explanation was saved: “${explanation}”`);
    forget(edgeId);
  } else {
    notifyError(`The explanation is not saved yet. ${errorMessage(error)}`);
  }
}

/** Drop what has been typed for an edge. */
function forget(edgeId: string) {
  const { [edgeId]: _dropped, ...others } = unsaved.get();
  unsaved.set(others);
}

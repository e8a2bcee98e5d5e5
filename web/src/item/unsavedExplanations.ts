/** Saving the explanations of edges. What is typed stays in the browser until the server has it. */

import { refresh } from "../api/cache";
import { callOperation, hasStatus, STATUS } from "../api/client";
import { errorMessage, notifyError } from "../state/notices";
import { PersistentMap } from "../state/PersistentMap";

/** What has been typed for an edge. */
export type UnsavedExplanation = {
  text: string;
  /** The saved explanation that the typing started from. */
  base: string;
  /** What someone else has saved since. Nothing is sent until the user has chosen between the two. */
  theirs?: string;
};

/** The unsaved explanations, by the ids of their edges. */
export const unsavedExplanations = new PersistentMap<UnsavedExplanation>(
  "explanation/",
  "The browser has no room to keep this explanation. Press Enter before you close the page.",
);
const edgesBeingSaved = new Set<string>();

/** Send what has been typed for an edge, if anything. If that fails it is kept, unless the edge is gone. */
export async function saveExplanation(edgeId: string) {
  const typed = unsavedExplanations.get(edgeId);
  if (!typed || typed.theirs !== undefined || edgesBeingSaved.has(edgeId)) return;
  edgesBeingSaved.add(edgeId);
  try {
    await sendUnlessChanged(edgeId, typed);
  } catch (error) {
    if (hasStatus(error, STATUS.notFound)) {
      reportRemoval(edgeId, typed);
    } else {
      notifyError(`The explanation is not saved yet. ${errorMessage(error)}`);
    }
    return;
  } finally {
    edgesBeingSaved.delete(edgeId);
  }
  await saveExplanation(edgeId); // More may have been typed meanwhile.
}

/** Save the user's explanation over the one of someone else's that they have been shown. */
export async function overruleExplanation(edgeId: string) {
  amend(edgeId, { base: unsavedExplanations.get(edgeId)?.theirs ?? "", theirs: undefined });
  await saveExplanation(edgeId);
}

/** Send an explanation, unless the edge has gone or someone else has explained it since the typing began. */
async function sendUnlessChanged(edgeId: string, typed: UnsavedExplanation) {
  const [edge] = (await callOperation("query_edge", { edge_id: edgeId })).results;
  if (!edge) return reportRemoval(edgeId, typed);
  if (edge.explanation !== typed.base && edge.explanation !== typed.text) {
    amend(edgeId, { theirs: edge.explanation });
    notifyError(`Your explanation “${typed.text}” is not saved, as it was changed elsewhere. Choose under Edges.`);
    return;
  }
  const saved = await callOperation("update_edge", { edge_id: edgeId, explanation: typed.text });
  amend(edgeId, { base: saved.explanation });
  await refresh("resolve_edges");
  if (unsavedExplanations.get(edgeId)?.text === typed.text) unsavedExplanations.delete(edgeId);
}

/** Change what is kept of an edge's explanation, unless the user has dropped it. */
function amend(edgeId: string, changes: Partial<UnsavedExplanation>) {
  const typed = unsavedExplanations.get(edgeId);
  if (typed) unsavedExplanations.set(edgeId, { ...typed, ...changes });
}

/** Drop the explanation of an edge that is gone. It is quoted, since no field will show it again. */
function reportRemoval(edgeId: string, typed: UnsavedExplanation) {
  notifyError(`The edge was removed before its explanation was saved: “${typed.text}”`);
  unsavedExplanations.delete(edgeId);
}

/** What has been typed on the Flows page, which outlasts leaving it and a reload. */

import { savedNames } from "../state/storage";
import { PersistentStore, Store } from "../state/store";

const DRAFT_PREFIX = "flow.";
const RUN_INPUT_PREFIX = "flow-run.";

/** A flow's unsaved text, and the saved text that it is a change to. That is empty for a new flow. */
export type FlowDraft = { id: string; text: string; base: string };
/** What a flow is run with: the item that it works on, and its params as they were typed. */
export type RunInput = { target: { id: string; name: string } | null; params: string };

/** Every unsaved flow, by its id. Each is saved under its own key, so that two windows can work on different flows. */
export const flowDrafts = new Store(readDrafts());

/** Keep a flow's unsaved text. */
export function keepFlowDraft(draft: FlowDraft) {
  draftStore(draft.id).set(draft);
  flowDrafts.set(new Map(flowDrafts.get()).set(draft.id, draft));
}

/** Forget a flow's unsaved text. */
export function dropFlowDraft(id: string) {
  draftStore(id).set(null);
  const others = new Map(flowDrafts.get());
  others.delete(id);
  flowDrafts.set(others);
}

/** Return a store of what one flow is run with. */
export function runInputStore(id: string): Store<RunInput> {
  return new PersistentStore<RunInput>(RUN_INPUT_PREFIX + id, { target: null, params: "" });
}

/** Return the store in which one flow's draft is saved. */
function draftStore(id: string) {
  return new PersistentStore<FlowDraft | null>(DRAFT_PREFIX + id, null);
}

/** Return the drafts that were saved before this page was loaded. */
function readDrafts(): Map<string, FlowDraft> {
  const drafts = new Map<string, FlowDraft>();
  for (const name of savedNames(DRAFT_PREFIX)) {
    const id = name.slice(DRAFT_PREFIX.length);
    const saved = draftStore(id).get();
    if (saved) drafts.set(id, { id, text: saved.text, base: saved.base ?? "" });
  }
  return drafts;
}

/** What has been typed on the Flows page, which outlasts leaving it and a reload. */

import { PersistentMap } from "../state/PersistentMap";
import { PersistentStore, type Store } from "../state/store";

const RUN_INPUT_PREFIX = "flow-run.";

/** A flow's unsaved text, and the saved text that it is a change to. That is empty or absent for a new flow. */
export type FlowDraft = { text: string; base?: string };
/** What a flow is run with: the item that it works on, and its params as they were typed. */
export type RunInput = { target: { id: string; name: string } | null; params: string };

/** Every unsaved flow, by its id. */
export const flowDrafts = new PersistentMap<FlowDraft>(
  "flow.",
  "The browser has no room to keep this flow. Save it before you close the page.",
);

/** Return a store of what one flow is run with. */
export function runInputStore(id: string): Store<RunInput> {
  return new PersistentStore<RunInput>(RUN_INPUT_PREFIX + id, { target: null, params: "" });
}

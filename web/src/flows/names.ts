/** The names, ids and addresses of flows. */

/** What the id of a flow's state doc starts with. The flow's name follows it. */
export const STATE_DOC_PREFIX = ".state/";

/** Return the name of the flow or fragment that is saved at an id. */
export function flowName(id: string): string {
  return id.slice(STATE_DOC_PREFIX.length);
}

/** Return the address of the editor for the flow or fragment that is saved at an id. */
export function flowUrl(id: string): string {
  return `/flows?name=${encodeURIComponent(flowName(id))}`;
}

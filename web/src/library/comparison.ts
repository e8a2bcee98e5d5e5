/** The comparison on show. It is kept out of the cache, whose every refresh would ask a language model again. */

import { callOperation } from "../api/client";
import type { Reply } from "../api/types";
import { errorMessage } from "../state/notices";
import { Store } from "../state/store";

export type Comparison = Reply<"compare_sources">;
/** A comparison that has been asked for. While it is being made, it has neither a result nor a failure. */
export type AskedComparison = { question: string; ids: string[]; result?: Comparison; failure?: string };

/** The latest comparison. It stays while the user looks at a source and comes back. */
export const shownComparison = new Store<AskedComparison | null>(null);

/** Compare some works on a question, and show that. Without a `limit`, the server reads only so many of them. */
export async function compare(question: string, ids: string[], limit?: number) {
  const asked: AskedComparison = { question, ids };
  shownComparison.set(asked);
  let ended: AskedComparison;
  try {
    const result = await callOperation("compare_sources", { question, ids, limit, format: ["csv", "markdown"] });
    ended = { ...asked, result };
  } catch (error) {
    ended = { ...asked, failure: errorMessage(error) };
  }
  if (shownComparison.get() === asked) shownComparison.set(ended);
}

/** What rendered Markdown asks the server. Each answer is given again whenever a write changes it. */

import { type QueryKey, QueryObserver, type QueryObserverResult } from "@tanstack/react-query";
import { itemInReply, queryClient } from "../api/cache";
import { callOperation } from "../api/client";
import type { Item, Reply } from "../api/types";
import { findLinked, type Linked } from "../navigation/findLinked";

/** Tell `onAnswer` what a link means, or null if no item has its name, until a signal aborts. */
export function watchLink(
  target: string,
  fromId: string | undefined,
  signal: AbortSignal,
  onAnswer: (linked: Linked | null) => void,
  onError?: (error: Error) => void,
) {
  watch(["resolve_link", "linked", target, fromId], () => findLinked(target, fromId), signal, onAnswer, onError);
}

/** Tell `onAnswer` where a citation such as `[@key, p. 3]` leads, until a signal aborts. */
export function watchCitation(
  target: string,
  fromId: string | undefined,
  signal: AbortSignal,
  onAnswer: (place: Reply<"resolve_link">) => void,
) {
  const args = { target, from_id: fromId };
  watch(["resolve_link", args], () => callOperation("resolve_link", args), signal, onAnswer);
}

/** Give `onAnswer` an item, or undefined if there is none, until a signal aborts. */
export function watchItem(
  id: string,
  signal: AbortSignal,
  onAnswer: (item: Item | undefined) => void,
  onError: (error: Error) => void,
) {
  const onReply = (reply: Reply<"get">) => onAnswer(itemInReply(reply));
  watch(["get", { id }], () => callOperation("get", { id }), signal, onReply, onError);
}

/**
 * Follow a query through the cache. An answer that is there already is given at once, so that nothing flickers.
 *
 * An error is given only while there is no answer, so that what is on show stays while the server is away.
 */
function watch<Answer>(
  queryKey: QueryKey,
  queryFn: () => Promise<Answer>,
  signal: AbortSignal,
  onAnswer: (answer: Answer) => void,
  onError?: (error: Error) => void,
) {
  let given: Answer | undefined;

  function giveIfNew({ data, error }: QueryObserverResult<Answer>) {
    if (signal.aborted) return;
    if (error && data === undefined) onError?.(error);
    if (data === undefined || data === given) return;
    given = data;
    onAnswer(data);
  }

  if (signal.aborted) return;
  const observer = new QueryObserver<Answer>(queryClient, { queryKey, queryFn });
  signal.addEventListener("abort", observer.subscribe(giveIfNew));
  giveIfNew(observer.getCurrentResult());
}

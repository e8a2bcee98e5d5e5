/** The cache of the server's replies, and the hooks that read through it. The change feed keeps it current. */

import { keepPreviousData, notifyManager, type Query, QueryClient, useQuery } from "@tanstack/react-query";
import { callOperation } from "./client";
import type { Arguments, Item, Operation, Reply } from "./types";

/** The cache. A reply stays fresh until `refresh` is called. */
export const queryClient = new QueryClient({
  defaultOptions: { queries: { retry: false, staleTime: Infinity, networkMode: "always" } },
});

type ReadOptions = {
  /** Go on showing the reply for the previous arguments until the new one arrives. */
  keepPrevious?: boolean;
};

/** Read an operation's reply through the cache. While the arguments are null, nothing is requested. */
export function useOperation<Name extends Operation>(
  name: Name,
  args: Arguments<Name> | null,
  options: ReadOptions = {},
) {
  return useQuery({
    queryKey: [name, args],
    queryFn: () => callOperation(name, args as Arguments<Name>),
    enabled: args !== null,
    placeholderData: options.keepPrevious ? keepPreviousData : undefined,
  });
}

/** Return the item in a reply of `get`, which is an empty object if there is no such item. */
export function itemInReply(reply: Reply<"get"> | undefined): Item | undefined {
  if (reply && "id" in reply) return reply as Item;
  return undefined;
}

/** Read an item through the cache. `item` is undefined while it loads, and if it does not exist. */
export function useItem(id: string | null) {
  const query = useOperation("get", id ? { id } : null);
  return { query, item: itemInReply(query.data) };
}

/** Return an item as the cache has it, without asking the server. */
export function cachedItem(id: string): Item | undefined {
  return itemInReply(queryClient.getQueryData(["get", { id }]));
}

/** Call a listener whenever `get` gives a whole item under another id than it was asked for. Returns how to stop. */
export function watchForOtherIds(listener: (askedId: string, item: Item) => void): () => void {
  return queryClient.getQueryCache().subscribe((event) => {
    if (event.type !== "updated" || event.action.type !== "success") return;
    const [name, args] = event.query.queryKey;
    const item = name === "get" ? itemInReply(event.query.state.data) : undefined;
    if (!item || item.extent || item.outline || item.id === args.id) return;
    queryClient.setQueryData(["get", { id: item.id }], item);
    listener(args.id, item);
  });
}

/** Return the dimensions, or none while they load. */
export function useDimensions() {
  const query = useOperation("list_dimensions", {});
  return query.data?.results ?? [];
}

/** Return the pinned items, or none while they load. */
export function usePins() {
  const query = useOperation("list_pins", {});
  return query.data?.results ?? [];
}

/** Read one operation's replies again, or all. A first read that is under way may be out of date, so it starts over. */
export async function refresh(name?: Operation) {
  const filter = name ? { queryKey: [name] } : undefined;
  await queryClient.cancelQueries({ ...filter, predicate: (query) => query.state.data === undefined });
  await (filter ? queryClient.invalidateQueries(filter) : refreshItemsFirst());
}

/** Read all replies again. Those about an item on show wait for the item, so that none is asked for if it has gone. */
async function refreshItemsFirst() {
  const shownItems = queryClient.getQueriesData<Reply<"get">>({ queryKey: ["get"], type: "active" });
  const shownIds = shownItems.flatMap(([, reply]) => itemInReply(reply)?.id ?? []);
  const isItem = (query: Query) => query.queryKey[0] === "get";
  const mustWait = (query: Query) => !isItem(query) && shownIds.some((id) => namesItem(query, id));

  const others = queryClient.invalidateQueries({ predicate: (query) => !isItem(query) && !mustWait(query) });
  await queryClient.invalidateQueries({ predicate: isItem });
  await pageHasReplies();
  await queryClient.invalidateQueries({ predicate: mustWait });
  await others;
}

/** Return whether an item's id is among a query's arguments. */
function namesItem(query: Query, id: string): boolean {
  return query.queryHash.includes(JSON.stringify(id));
}

/** Wait until the page has been rendered with the replies that are in the cache. */
function pageHasReplies() {
  return new Promise<void>((resolve) => notifyManager.schedule(resolve));
}

/**
 * Put a reply in the cache.
 *
 * It resolves once the page has the reply, so that a draft or a stream can give way to it without a flicker.
 */
export async function cacheReply<Name extends Operation>(name: Name, args: Arguments<Name>, reply: Reply<Name>) {
  const queryKey = [name, args];
  await queryClient.cancelQueries({ queryKey });
  queryClient.setQueryData(queryKey, reply);
  // The read that was cancelled may have been newer than this reply, so it is made again in the background.
  queryClient.invalidateQueries({ queryKey });
  await pageHasReplies();
}

/** Calling the server. The types come from its OpenAPI schema. */

import { keepPreviousData, notifyManager, QueryClient, useQuery } from "@tanstack/react-query";
import type { components, operations, paths } from "./schema";
import { Stored } from "./stored";

export type Schema<Name extends keyof components["schemas"]> = components["schemas"][Name];
type NameOf<Path> = Path extends `/api/ops/${infer Name}` ? Name : never;
export type Op = NameOf<keyof paths>;
export type Arguments<Name extends Op> = operations[Name]["requestBody"]["content"]["application/json"];
export type Reply<Name extends Op> = operations[Name]["responses"][200]["content"]["application/json"];
export type Item = Schema<"FullItem">;

export const token = new Stored("token", "");
export const queries = new QueryClient({
  defaultOptions: { queries: { retry: false, staleTime: Infinity, networkMode: "always" } },
});

export class Failure extends Error {
  /** 0 if the server could not be reached. */
  status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

export async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const headers = { Authorization: `Bearer ${token.get()}`, "Content-Type": "application/json" };
  const response = await fetch(`/api/${path}`, { ...init, headers }).catch(() => {
    throw new Failure("The server cannot be reached. Start it again with: lorewell serve", 0);
  });
  if (response.status === 401) token.set("");
  if (!response.ok) {
    const reply = await response.json().catch(() => ({}));
    throw new Failure(reply.error ?? `The server failed (${response.status}). See its output.`, response.status);
  }
  return response;
}

export async function call<Name extends Op>(name: Name, args: Arguments<Name>, dryRun = false): Promise<Reply<Name>> {
  const path = `ops/${name}${dryRun ? "?dry_run=true" : ""}`;
  return (await request(path, { method: "POST", body: JSON.stringify(args) })).json();
}

/** Reads through the cache, which the change feed keeps current. With null arguments, it waits. */
export function useOp<Name extends Op>(name: Name, args: Arguments<Name> | null, keepPrevious = false) {
  return useQuery({
    queryKey: [name, args],
    queryFn: () => call(name, args as Arguments<Name>),
    enabled: args !== null,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
}

/** Read one operation's replies again, or all. A first read that is under way may be out of date, so it starts over. */
export async function refresh(name?: Op) {
  const filter = name && { queryKey: [name] };
  await queries.cancelQueries({ ...filter, predicate: ({ state }) => state.data === undefined });
  await queries.invalidateQueries(filter);
}

/** Cache a reply. It ends once the page has it, so that a draft or a stream can give way to it without a flicker. */
export async function show<Name extends Op>(name: Name, args: Arguments<Name>, reply: Reply<Name>) {
  await queries.cancelQueries({ queryKey: [name, args] });
  queries.setQueryData([name, args], reply);
  void queries.invalidateQueries({ queryKey: [name, args] }); // the read that was cancelled may have been the newer
  await new Promise<void>((done) => notifyManager.schedule(done));
}

export function useItem(id: string | null) {
  const query = useOp("get", id ? { id } : null);
  return { query, item: query.data && "id" in query.data ? (query.data as Item) : undefined };
}

/** Server-sent events. EventSource cannot send the token. */
export async function* events<Event>(path: string, init?: RequestInit): AsyncGenerator<Event> {
  const reader = (await request(path, init)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const { value, done } = await reader.read();
    if (done) return;
    const whole = (rest + value).split("\n\n");
    rest = whole.pop() ?? "";
    for (const event of whole) yield JSON.parse(event.slice("data: ".length));
  }
}

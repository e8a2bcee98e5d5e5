/** The graph's centre and filters, which are kept in the address so that a reload and Back keep them. */

import { currentUrl, redirect } from "../navigation/router";
import { itemUrl } from "../navigation/urls";

/** What is asked of the server. Without a centre it is the whole graph, and `steps` does not count. */
export type GraphScope = { centreId?: string; steps: number; attachments: boolean };
/** Which of those items are drawn. An empty string means that the filter is off. */
export type GraphFilters = { kind: string; dimension: string; linkedOnly: boolean };

type Parameter = "centre" | "steps" | "graph_kind" | "graph_dimension" | "linked" | "attachments";

/** Return the scope that an address names. `homeId` is the item whose graph it is, and the centre until one walks. */
export function scopeInUrl({ searchParams }: URL, homeId?: string): GraphScope {
  const steps = searchParams.get("steps") ?? "";
  return {
    centreId: searchParams.get("centre") || homeId,
    steps: /^[123]$/.test(steps) ? Number(steps) : 1,
    attachments: searchParams.has("attachments"),
  };
}

/** Return the filters that an address names. */
export function filtersInUrl({ searchParams }: URL): GraphFilters {
  return {
    kind: searchParams.get("graph_kind") ?? "",
    dimension: searchParams.get("graph_dimension") ?? "",
    linkedOnly: searchParams.has("linked"),
  };
}

/** Return the current address with another value for a parameter. An empty one removes it. */
export function graphUrlWith(name: Parameter, value: string): string {
  const { pathname, searchParams } = new URL(currentUrl.get());
  if (value) {
    searchParams.set(name, value);
  } else {
    searchParams.delete(name);
  }
  return `${pathname}?${searchParams}`;
}

/** Change a parameter in place, so that Back retraces only the walk. */
export function setGraphParameter(name: Parameter, value: string) {
  redirect(graphUrlWith(name, value));
}

/** Return where choosing a dot leads: to the graph around it or, if it is the centre already, to its item. */
export function dotUrl(id: string, centreId?: string): string {
  return id === centreId ? itemUrl(id) : graphUrlWith("centre", id);
}

/** The list's search and filters, which are kept in the address so that a reload and Back keep them. */

import { listParameters, listUrl, setListParameters } from "../navigation/router";

/** The key of a tag that is written without one. */
export const BARE_TAG_KEY = "tag";

/** One condition on the list. An item's kind, project and dimensions are tags. `since` is a duration, such as P7D. */
export type Filter = { by: "tag"; key: string; value: string } | { by: "folder" | "type" | "since"; value: string };

/** The tags of which an item has only one. */
const SINGLE_KEYS = ["kind", "project"];

/** Return the address that lists the items with a tag. Going there keeps the open item. */
export function tagFilterUrl(key: string, value: string): string {
  return listUrl(toParameters("", [{ by: "tag", key, value }]));
}

/** Return what the list's parameters say is in the search box. */
export function searchIn(parameters: URLSearchParams): string {
  return parameters.get("search") ?? "";
}

/** Return the filters that the list's parameters name. */
export function filtersIn(parameters: URLSearchParams): Filter[] {
  let filters: Filter[] = [];
  for (const [name, value] of parameters) {
    if (!value) continue;
    if (name === "tag") filters = withFilter(filters, parseTag(value));
    if (name === "folder" || name === "type" || name === "since") filters = withFilter(filters, { by: name, value });
  }
  return filters;
}

/** Put a text in the search box. */
export function setSearch(search: string) {
  setListParameters(toParameters(search, filtersIn(listParameters.get())));
}

/** Replace all the filters. */
export function setFilters(filters: Filter[]) {
  setListParameters(toParameters(searchIn(listParameters.get()), filters));
}

/** Turn a filter on. */
export function addFilter(filter: Filter) {
  setFilters(withFilter(filtersIn(listParameters.get()), filter));
}

/** Turn a filter off. */
export function removeFilter(filter: Filter) {
  setFilters(filtersIn(listParameters.get()).filter((other) => filterId(other) !== filterId(filter)));
}

/** Return a text that two filters share only if they mean the same. Tags are compared without case. */
export function filterId(filter: Filter): string {
  if (filter.by === "tag") return `tag ${filter.key}=${filter.value}`.toLowerCase();
  return `${filter.by} ${filter.value}`;
}

/** Return the filter for a tag that is written as `key=value`, or as a value alone. */
export function parseTag(text: string): Filter {
  const sign = text.indexOf("=");
  if (sign < 1 || sign === text.length - 1) return { by: "tag", key: BARE_TAG_KEY, value: text };
  return { by: "tag", key: text.slice(0, sign), value: text.slice(sign + 1) };
}

/** Return some filters and one more, which takes the place of any that cannot hold beside it. */
function withFilter(filters: Filter[], added: Filter): Filter[] {
  return [...filters.filter((filter) => slotOf(filter) !== slotOf(added)), added];
}

/** Return what a filter competes for. The list has one folder, type, date, kind and project, but any number of tags. */
function slotOf(filter: Filter): string {
  if (filter.by !== "tag") return filter.by;
  return SINGLE_KEYS.includes(filter.key) ? filter.key : filterId(filter);
}

/** Return the list's parameters for a search and some filters. */
function toParameters(search: string, filters: Filter[]): URLSearchParams {
  const parameters = new URLSearchParams(search ? { search } : {});
  for (const filter of filters) {
    const needsKey = filter.by === "tag" && (filter.key !== BARE_TAG_KEY || filter.value.includes("="));
    parameters.append(filter.by, needsKey ? `${filter.key}=${filter.value}` : filter.value);
  }
  return parameters;
}

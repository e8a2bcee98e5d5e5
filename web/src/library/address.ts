/** The library's filters, order and page, which are kept in the address so that a reload and Back keep them. */

import type { Arguments } from "../api/types";
import { currentUrl, navigate, redirect } from "../navigation/router";

export const LIBRARY_PATH = "/library";
export const PAGE_SIZE = 100;

/** Every filter, set to let all works pass. `added` and `read` are comparisons, such as `>=P7D`. */
export const NO_FILTERS = {
  words: "",
  surname: "",
  from: "",
  to: "",
  venue: "",
  collection: "",
  type: "",
  added: "",
  read: "",
};

export type WorkFilters = typeof NO_FILTERS;
export type SortField = NonNullable<Arguments<"list_works">["sort"]>;
/** What the table shows. Its pages are counted from 1. */
export type Listing = { filters: WorkFilters; sort: SortField; descending: boolean; page: number };
/** New values for some of the address's parameters. An empty one is taken out. */
export type AddressChanges = Partial<WorkFilters & Record<"sort" | "order" | "page", string>>;

/** Whether each column starts from its last value: names go from A to Z, and dates from the latest. */
export const STARTS_DESCENDING: Record<SortField, boolean> = {
  author: false,
  title: false,
  venue: false,
  year: true,
  added: true,
  read: true,
};

/** Return what an address asks the table to show. */
export function listingInUrl(url: URL): Listing {
  const parameters = url.searchParams;
  const filters = { ...NO_FILTERS };
  for (const name of Object.keys(filters) as (keyof WorkFilters)[]) {
    filters[name] = parameters.get(name) ?? "";
  }
  const askedSort = parameters.get("sort") ?? "";
  const sort = Object.hasOwn(STARTS_DESCENDING, askedSort) ? (askedSort as SortField) : "author";
  const order = parameters.get("order");
  const descending = order ? order === "descending" : STARTS_DESCENDING[sort];
  const page = parameters.get("page") ?? "";
  return { filters, sort, descending, page: /^[1-9]\d{0,5}$/.test(page) ? Number(page) : 1 };
}

/** Change the address, as a step that Back undoes. */
export function changeListing(changes: AddressChanges) {
  navigate(addressWith(changes));
}

/** Change the address in place, so that typing does not make a step of each key. */
export function amendListing(changes: AddressChanges) {
  redirect(addressWith(changes));
}

/** Return whether any filter is set. */
export function isFiltered(filters: WorkFilters): boolean {
  return Object.values(filters).some(Boolean);
}

/** Return the arguments of `list_works` that select the works which pass some filters. */
export function selectionArguments(filters: WorkFilters) {
  const allTags = {
    surname: filters.surname.trim(),
    year: yearRange(filters),
    venue: filters.venue,
    collection: filters.collection,
    work_type: filters.type,
    added: filters.added,
    read: filters.read,
  };
  const tags = Object.fromEntries(Object.entries(allTags).filter(([, value]) => value));
  return { query: filters.words, tags };
}

/** Return the years as a comparison, or "" for any year. A year counts once its four digits are typed. */
function yearRange(filters: WorkFilters): string {
  const [from, to] = [filters.from, filters.to].map((year) => (/^\d{4}$/.test(year) ? year : ""));
  if (from && to) return [from, to].sort().join("..");
  if (from) return `>=${from}`;
  if (to) return `<=${to}`;
  return "";
}

/** Return the current address with some changes. Unless they name a page, it leads to the first. */
function addressWith(changes: AddressChanges): string {
  const parameters = new URLSearchParams(currentUrl.get().search);
  for (const [name, value] of Object.entries({ page: "", ...changes })) {
    if (value) {
      parameters.set(name, value);
    } else {
      parameters.delete(name);
    }
  }
  return parameters.size > 0 ? `${LIBRARY_PATH}?${parameters}` : LIBRARY_PATH;
}

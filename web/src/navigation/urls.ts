/** Building and reading the URLs of items and passages. */

/** Some lines of a text, counted from 1, with both ends included. */
export type LineRange = { first: number; last: number };

/** A place in an item. A search's `Location` is one, and so is a page with a quotation. */
export type Place = {
  start_line?: number | null;
  end_line?: number | null;
  /** The field that the lines are in. Those in the content, which is the default, and in the notes can be opened. */
  field?: string;
  /** A heading's text, or a block's name after a `^`. */
  anchor?: string | null;
  /** A PDF's page, counted from 1 whatever is printed on it. */
  page?: number | null;
  /** The exact words to mark. Without them, those of the lines are marked. */
  quote?: string | null;
  /** The words just before the quotation, which tell it from the same words elsewhere on the page. */
  before?: string | null;
  /** A search's query, whose words are marked within the place. */
  query?: string;
};

/** The place that an item's URL names. What it does not name is null or empty. */
export type CitedPlace = {
  lines: LineRange | null;
  /** Lines of the notes beside the content. */
  noteLines: LineRange | null;
  anchor: string;
  page: number | null;
  quote: string;
  before: string;
  query: string;
};

const VIEWS = ["edit", "read", "graph", "history"] as const;

/** The ways in which an item can be shown. */
export type View = (typeof VIEWS)[number];

/** A quotation of more characters is given by its two ends, as a server refuses a very long address. */
const MAX_QUOTE_LENGTH = 600;
const BEFORE_LENGTH = 40;

/** Return the URL that opens an item, at a place if one is given. */
export function itemUrl(id: string, place?: Place | null): string {
  let url = `/item?id=${encodeURIComponent(id)}`;
  if (!place) return url;
  if (place.query) url += `&${new URLSearchParams({ query: shortened(place.query) })}`;
  const lines = place.start_line && place.end_line ? `${place.start_line}-${place.end_line}` : "";
  if (lines && place.field === "notes") url += `&notes=${lines}`;
  if ((place.field ?? "content") !== "content") return url;
  if (lines) url += `&lines=${lines}`;
  if (place.anchor) url += `&${new URLSearchParams({ anchor: place.anchor })}`;
  if (place.page) url += `&page=${place.page}`;
  if (place.quote) url += `&${new URLSearchParams({ quote: shortened(place.quote) })}`;
  if (place.quote && place.before) url += `&${new URLSearchParams({ before: place.before.slice(-BEFORE_LENGTH) })}`;
  return url;
}

/** Return the URL that opens one view of an item, such as its graph. */
export function itemViewUrl(id: string, view: View): string {
  return `${itemUrl(id)}&view=${view}`;
}

/** Return the view that an item's URL names, or null if it names none. */
export function viewInUrl(url: URL): View | null {
  return VIEWS.find((view) => view === url.searchParams.get("view")) ?? null;
}

/** Return the place that an item's URL names. */
export function placeInUrl(url: URL): CitedPlace {
  const page = url.searchParams.get("page") ?? "";
  return {
    lines: linesInUrl(url, "lines"),
    noteLines: linesInUrl(url, "notes"),
    anchor: url.searchParams.get("anchor") ?? "",
    page: /^[1-9]\d{0,8}$/.test(page) ? Number(page) : null,
    quote: url.searchParams.get("quote") ?? "",
    before: url.searchParams.get("before") ?? "",
    query: url.searchParams.get("query") ?? "",
  };
}

/** Return the id of the item that a URL opens, or null if it opens a page. */
export function itemIdInUrl(url: URL): string | null {
  if (url.pathname !== "/item") return null;
  return url.searchParams.get("id");
}

/** Return the lines that a parameter of an item's URL cites, or null if it cites none. */
function linesInUrl(url: URL, parameter: string): LineRange | null {
  const lines = url.searchParams.get(parameter) ?? "";
  const match = /^(\d{1,9})-(\d{1,9})$/.exec(lines);
  if (!match) return null;
  return { first: Number(match[1]), last: Number(match[2]) };
}

/** Return whether an address is an http or https URL. */
export function isWebUrl(address: string): boolean {
  return /^https?:\/\//i.test(address);
}

/** Return a text on one line, with an ellipsis for its middle if it is long. */
function shortened(text: string): string {
  const line = text.replace(/\s+/g, " ").trim();
  if (line.length <= MAX_QUOTE_LENGTH) return line;
  const half = MAX_QUOTE_LENGTH / 2;
  return `${line.slice(0, half)} … ${line.slice(-half)}`;
}

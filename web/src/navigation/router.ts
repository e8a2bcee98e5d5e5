/**
 * Where the user is: the current address and panel. Every page, item and passage has a URL.
 *
 * An address has two parts, which change apart. Its parameters that start with `list.` are the search and the filters
 * of the list of items. The rest names what the middle panel shows.
 */

import { Store } from "../state/store";

/** The three panels: the list of items, the open item or page, and the chat. */
export type PanelName = "browse" | "focus" | "chat";

const LIST_PREFIX = "list.";

/** Matches a screen that shows one panel at a time. */
export const narrowScreen = matchMedia("(max-width: 900px)");

/** The address of the open item or page, without the list's parameters. */
export const currentUrl = new Store(splitAddress(location.href).url);
/** The list's parameters, without their prefix. */
export const listParameters = new Store(splitAddress(location.href).list);
/** The panel that a narrow screen shows. On a wide one, setting it opens a collapsed panel. */
export const activePanel = new Store(panelOnArrival());
/** Counts the times that the user has gone somewhere. Unlike the address, it stays the same through a `redirect`. */
export const arrivals = new Store(0);

addEventListener("popstate", () => {
  const { url, list } = splitAddress(location.href);
  const panel = panelOnArrival();
  listParameters.set(list);
  if (url.href !== currentUrl.get().href) arriveAt(url);
  activePanel.set(panel);
});

activePanel.subscribe(() => {
  const panel = activePanel.get();
  if (history.state?.panel !== panel) history.replaceState({ panel }, "");
});

/**
 * Go to a page or an item of the workspace, without a reload. The list keeps its search and its filters.
 *
 * An address that names only the list, as one from `listUrl` does, changes the list and keeps the open item or page.
 */
export function navigate(address: string) {
  const { url, list } = splitAddress(address);
  if (url.pathname === "/" && list.size > 0) {
    listParameters.set(list);
  } else {
    arriveAt(url);
  }
  const panel = url.pathname === "/" ? "browse" : "focus";
  const isNewAddress = wholeAddress() !== location.pathname + location.search;
  const isNewScreen = narrowScreen.matches && panel !== activePanel.get();
  if (isNewAddress || isNewScreen) history.pushState({ panel }, "", wholeAddress());
  activePanel.set(panel);
}

/** Go to another address in place of the current one, which Back then skips. The list stays as it is. */
export function redirect(address: string) {
  currentUrl.set(splitAddress(address).url);
  history.replaceState(history.state, "", wholeAddress());
}

/** Give the list other parameters, without a step in the history. */
export function setListParameters(list: URLSearchParams) {
  listParameters.set(list);
  history.replaceState(history.state, "", wholeAddress());
}

/** Return the address of the list with some parameters. */
export function listUrl(list: URLSearchParams): string {
  return `/?${withPrefix(list)}`;
}

/** Show an item or a page. */
function arriveAt(url: URL) {
  currentUrl.set(url);
  arrivals.set(arrivals.get() + 1);
}

/** Split an address into the list's parameters and the rest. */
function splitAddress(address: string): { url: URL; list: URLSearchParams } {
  const url = new URL(address, location.href);
  const list = new URLSearchParams();
  const others = new URLSearchParams();
  for (const [name, value] of url.searchParams) {
    if (name.startsWith(LIST_PREFIX)) {
      list.append(name.slice(LIST_PREFIX.length), value);
    } else {
      others.append(name, value);
    }
  }
  url.search = others.toString();
  url.hash = "";
  return { url, list };
}

/** Return the current address with both of its parts. */
function wholeAddress(): string {
  const { pathname, searchParams } = currentUrl.get();
  const parameters = new URLSearchParams([...searchParams, ...withPrefix(listParameters.get())]);
  return parameters.size > 0 ? `${pathname}?${parameters}` : pathname;
}

/** Return the list's parameters as an address has them. */
function withPrefix(list: URLSearchParams): URLSearchParams {
  return new URLSearchParams(Array.from(list, ([name, value]) => [LIST_PREFIX + name, value]));
}

/** Return the panel to show after a reload, Back or Forward. On a narrow screen, it is the one that was left there. */
function panelOnArrival(): PanelName {
  if (narrowScreen.matches && history.state?.panel) return history.state.panel;
  return location.pathname === "/" ? "browse" : "focus";
}

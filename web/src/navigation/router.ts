/** Where the user is: the current address and panel. Every page, item and passage has a URL. */

import { Store } from "../state/store";

/** The three panels: the list of items, the open item or page, and the chat. */
export type PanelName = "browse" | "focus" | "chat";

/** The page's address. */
export const currentUrl = new Store(new URL(location.href));
/** The panel that a narrow screen shows. On a wide one, setting it opens a collapsed panel. */
export const activePanel = new Store(panelForAddress());

addEventListener("popstate", () => {
  currentUrl.set(new URL(location.href));
  activePanel.set(panelForAddress());
});

/** Go to a page or an item of the workspace, without a reload. */
export function navigate(url: string) {
  const isNewAddress = url !== location.pathname + location.search;
  if (isNewAddress) history.pushState(null, "", url);
  currentUrl.set(new URL(location.href));
  activePanel.set("focus");
}

/** Go to another address in place of the current one, which Back then skips. */
export function redirect(url: string) {
  history.replaceState(null, "", url);
  currentUrl.set(new URL(location.href));
}

/** Return the panel to show on arriving at the current address. */
function panelForAddress(): PanelName {
  return location.pathname === "/" ? "browse" : "focus";
}

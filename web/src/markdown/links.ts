/** The links in rendered Markdown: where they lead, how they look, and what a click on one does. */

import type { Reply } from "../api/types";
import { tagFilterUrl } from "../browse/address";
import type { Linked } from "../navigation/findLinked";
import { targetOfAddress } from "../navigation/linkTarget";
import { openLink } from "../navigation/openLink";
import { navigate } from "../navigation/router";
import { isWebUrl, itemUrl } from "../navigation/urls";
import { citationOf } from "./citations";
import { watchCitation, watchLink } from "./lookups";

/** Give a link its address, and keep it and its look current until a signal aborts. */
export function connectLink(link: HTMLElement, fromId: string | undefined, signal: AbortSignal) {
  const address = link.getAttribute("href") ?? "";
  if (link.dataset.tag) {
    setAddress(link, tagFilterUrl("tag", link.dataset.tag));
  } else if (link.dataset.key) {
    const { key, locator } = citationOf(link);
    watchCitation(`[@{${key}} ${locator}]`, fromId, signal, (place) => showCitation(link, place));
  } else if (address && address !== "#" && !leavesWorkspace(address)) {
    link.dataset.names = link.dataset.target ?? targetOfAddress(address);
    watchLink(link.dataset.names, fromId, signal, (linked) => showLink(link, linked));
  }
}

/** Give a link an address in the workspace, so that it need not be resolved by name. */
export function setAddress(link: HTMLElement, url: string) {
  link.setAttribute("href", url);
  link.dataset.resolved = "";
}

/** Open what a clicked link names. Web and mail links, and opening a new tab, are left to the browser. */
export function followLink(event: MouseEvent, link: HTMLElement, fromId?: string) {
  const address = link.getAttribute("href") ?? "";
  const wantsNewTab = event.metaKey || event.ctrlKey || event.shiftKey;
  if (leavesWorkspace(address) || (wantsNewTab && !link.matches(".missing"))) return;
  event.preventDefault();
  if (link.matches("[data-resolved]")) {
    navigate(address);
  } else if (link.dataset.names) {
    openLink(link.dataset.names, fromId);
  }
}

/** Return whether an address is on the web or is one for mail. */
function leavesWorkspace(address: string): boolean {
  return isWebUrl(address) || /^mailto:/i.test(address);
}

/** Point a link at its item, or mark it as missing. */
function showLink(link: HTMLElement, linked: Linked | null) {
  if (link.matches("[data-resolved]")) return;
  if (linked) link.setAttribute("href", itemUrl(linked.id, linked.place));
  const isMissing = !linked && !isWebUrl(link.dataset.names ?? "");
  if (isMissing === link.classList.contains("missing")) return;
  link.classList.toggle("missing", isMissing);
  link.title = isMissing ? "Nothing has this name yet" : "";
}

/** Link a citation to its place. One whose key no work has is marked, unless it may be someone's handle. */
function showCitation(link: HTMLElement, place: Reply<"resolve_link">) {
  const isUnknown = !place.id && citationOf(link).isCertain;
  link.classList.toggle("unknown", isUnknown);
  link.title = isUnknown ? "No work has this key" : "";
  if (place.id) {
    setAddress(link, itemUrl(place.id, { page: place.page }));
  } else {
    link.removeAttribute("href");
  }
}

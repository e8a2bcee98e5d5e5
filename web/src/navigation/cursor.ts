/** Moving the keyboard's focus to the open item. */

import { flushSync } from "react-dom";
import { CONTENT_EDITOR, ITEM_SCROLLER, MIDDLE_PANEL, NOTES_EDITOR, PDF_PAGES } from "./itemParts";
import { currentUrl, navigate } from "./router";
import { placeInUrl } from "./urls";

/** What can hold the focus for an item that is only read, best first: its pages, its text, and the middle panel. */
const READING_AREAS = [PDF_PAGES, ITEM_SCROLLER, MIDDLE_PANEL];

const touchScreen = matchMedia("(pointer: coarse)");

/** Put the cursor in the open item. If that is still loading, `main` holds the focus for it. */
export function focusItemText() {
  focusFirstOnShow([CONTENT_EDITOR, ...READING_AREAS]);
}

/** Go to an item, and give it the focus. */
export function openItem(url: string) {
  flushSync(() => navigate(url));
  focusOpenedItem();
}

/**
 * Give the focus to the part of the item that the address leads to.
 *
 * On a touch screen it does not go to an editor, as the keyboard would then cover the text.
 */
export function focusOpenedItem() {
  if (touchScreen.matches) {
    focusFirstOnShow(READING_AREAS);
  } else if (placeInUrl(currentUrl.get()).noteLines) {
    focusFirstOnShow([NOTES_EDITOR, ...READING_AREAS]);
  } else {
    focusItemText();
  }
}

/** Return whether an element is one of those that get the focus when an item is opened. */
export function holdsItemFocus(element: Element): boolean {
  return [CONTENT_EDITOR, NOTES_EDITOR, ...READING_AREAS].some((selector) => element.matches(selector));
}

/** Give the focus to the first element on show that one of some selectors finds. */
function focusFirstOnShow(selectors: string[]) {
  const elements = selectors.map((selector) => document.querySelector<HTMLElement>(selector));
  elements.find((element) => element?.checkVisibility())?.focus({ preventScroll: true });
}

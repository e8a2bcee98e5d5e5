/** The keyboard shortcuts that work anywhere in the workspace. */

import { useLayoutEffect } from "react";
import { flushSync } from "react-dom";
import { searchIn } from "../browse/address";
import { filterPickerOpen } from "../browse/FilterControls";
import { resultList } from "../browse/listKeys";
import { toggleOutline } from "../item/Outline";
import { closeTab, openTabs } from "../item/openTabs";
import { toggleReading } from "../item/views";
import { focusOpenedItem, holdsItemFocus, openItem } from "../navigation/cursor";
import { openNewNote } from "../navigation/newNote";
import { activePanel, currentUrl, listParameters, type PanelName } from "../navigation/router";
import { itemIdInUrl, itemUrl } from "../navigation/urls";
import { Store } from "../state/store";
import { togglePanel } from "./sidePanels";

/** Where a key without a modifier is a character to type, and not a shortcut. */
const TEXT_ENTRY = "input, textarea, select, [contenteditable=true], dialog";
const IS_APPLE = /Mac|iP/.test(navigator.platform);
/** The characters of the keys that are not letters, by their codes. */
const PUNCTUATION: Record<string, string> = { Comma: ",", Period: "." };

/** Something to do, and its keys, such as "Mod K". Mod is ⌘ on Apple's devices, and Ctrl on others. */
type Shortcut = { name: string; keys: string; run: () => void };

/** Whether the command palette is open. */
export const paletteOpen = new Store(false);

/** The shortcuts that the palette lists. The browser keeps Ctrl N and Ctrl Tab for itself. */
export const SHORTCUTS: Shortcut[] = [
  { name: "New note", keys: "Ctrl Alt N", run: () => openNewNote() },
  { name: "Search", keys: "/", run: () => focusField("browse", "search") },
  { name: "Filter the list", keys: "Ctrl Alt F", run: openFilterPicker },
  { name: "Switch between editing and reading", keys: "Mod E", run: toggleReading },
  { name: "Next result", keys: "Ctrl Alt J", run: () => resultList.current?.openAdjacent(1) },
  { name: "Previous result", keys: "Ctrl Alt K", run: () => resultList.current?.openAdjacent(-1) },
  { name: "Next tab", keys: "Ctrl Alt .", run: () => openAdjacentTab(1) },
  { name: "Previous tab", keys: "Ctrl Alt ,", run: () => openAdjacentTab(-1) },
  { name: "Close this tab", keys: "Ctrl Alt W", run: closeCurrentTab },
  { name: "Write to the agent", keys: "Mod J", run: focusMessageBox },
  { name: "Show or hide the list", keys: "Ctrl Alt B", run: () => togglePanel("browse") },
  { name: "Show or hide the chat", keys: "Ctrl Alt C", run: () => togglePanel("chat") },
  { name: "Show or hide the outline", keys: "Ctrl Alt O", run: toggleOutline },
];

/** Listen for the shortcuts while the component is on the page. */
export function useKeyboardShortcuts() {
  useLayoutEffect(() => {
    addEventListener("keydown", handleKeyDown);
    return () => removeEventListener("keydown", handleKeyDown);
  }, []);
}

/** Put the cursor in the chat's message box. */
export function focusMessageBox() {
  focusField("chat", "message");
}

/** Return a shortcut's keys as this device's keyboard names them. */
export function keysLabel(keys: string): string {
  return IS_APPLE ? keys.replace("Mod", "⌘").replace("Alt", "⌥") : keys.replace("Mod", "Ctrl");
}

/**
 * Act on a key that is a shortcut.
 *
 * It closes the palette first, since an open dialog lets nothing else take the focus.
 */
function handleKeyDown(event: KeyboardEvent) {
  const target = event.target as Element;
  const keys = keysOf(event);
  const shortcut = SHORTCUTS.find((each) => each.keys === keys);
  if (keys === "Mod K") {
    event.preventDefault();
    paletteOpen.set(!paletteOpen.get());
  } else if (keys === "Escape" && !event.defaultPrevented && leadsBackToList(target)) {
    flushSync(() => activePanel.set("browse"));
    resultList.current?.focusCursor();
  } else if (shortcut && !(keys === "/" && target.closest(TEXT_ENTRY))) {
    event.preventDefault();
    flushSync(() => paletteOpen.set(false));
    shortcut.run();
  }
}

/** Return the keys that were pressed, as a `Shortcut` writes them. */
function keysOf(event: KeyboardEvent): string {
  // Windows reports AltGr, with which many keyboards type characters, as Ctrl and Alt.
  if (event.getModifierState("AltGraph") && !IS_APPLE) return event.key;
  if (!event.ctrlKey && !event.metaKey) return event.key;
  if (event.shiftKey) return "";
  if (event.ctrlKey && event.altKey) return `Ctrl Alt ${characterOnKey(event)}`;
  const hasMod = IS_APPLE ? event.metaKey : event.ctrlKey;
  return hasMod && !event.altKey ? `Mod ${characterOnKey(event)}` : "";
}

/** Return the character that is printed on a key. With Alt, a Mac reports another, so the key's place must tell. */
function characterOnKey(event: KeyboardEvent): string {
  if (/^[a-z,.]$/i.test(event.key)) return event.key.toUpperCase();
  return PUNCTUATION[event.code] ?? event.code.replace("Key", "");
}

/** Return whether Escape in an element leads back to the results. In an editor, it does so only during a search. */
function leadsBackToList(target: Element): boolean {
  if (!holdsItemFocus(target) || location.pathname !== "/item") return false;
  return !target.matches(TEXT_ENTRY) || searchIn(listParameters.get()) !== "";
}

/** Show a panel, and put the cursor in one of its fields. It renders at once, or the next key would be lost. */
function focusField(panel: PanelName, elementId: string) {
  flushSync(() => activePanel.set(panel));
  const field = document.getElementById(elementId);
  field?.focus();
  if (field instanceof HTMLInputElement) field.select();
}

/** Show the list, and open the dialog that adds a filter to it. */
function openFilterPicker() {
  focusField("browse", "search");
  flushSync(() => filterPickerOpen.set(true));
}

/** Close the open item's tab, and give the focus to the item that takes its place. */
function closeCurrentTab() {
  const id = itemIdInUrl(currentUrl.get());
  if (id === null) return;
  flushSync(() => closeTab(id));
  focusOpenedItem();
}

/** Open the tab after the current one, or with -1 the one before. After the last comes the first. */
function openAdjacentTab(step: 1 | -1) {
  const ids = openTabs.get();
  const openId = itemIdInUrl(currentUrl.get());
  const position = openId === null ? -1 : ids.indexOf(openId);
  // A new note's tab, which comes last, is not among them until the note is saved.
  const firstOrLast = step === 1 ? ids[0] : ids.at(-1);
  const id = position < 0 ? firstOrLast : ids.at((position + step) % ids.length);
  if (id && id !== openId) openItem(itemUrl(id));
}

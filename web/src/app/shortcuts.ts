/** The keyboard shortcuts that work anywhere in the workspace. */

import { useLayoutEffect } from "react";
import { flushSync } from "react-dom";
import { activePanel, type PanelName } from "../navigation/router";
import { Store } from "../state/store";

/** Where a slash is a character to type, and not a shortcut. */
const TEXT_ENTRY = "input, textarea, select, [contenteditable], dialog";

/** Whether the command palette is open. */
export const paletteOpen = new Store(false);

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

/** Act on a key that is a shortcut: Ctrl+K for the palette, Ctrl+J for the chat, or a slash for the search box. */
function handleKeyDown(event: KeyboardEvent) {
  const isTyping = (event.target as Element).closest(TEXT_ENTRY) !== null;
  const hasModifier = event.metaKey || event.ctrlKey;
  if (hasModifier && event.key === "k") {
    event.preventDefault();
    paletteOpen.set(!paletteOpen.get());
  } else if (hasModifier && event.key === "j") {
    event.preventDefault();
    focusMessageBox();
  } else if (event.key === "/" && !isTyping) {
    event.preventDefault();
    focusField("browse", "search");
  }
}

/**
 * Show a panel, and put the cursor in one of its fields.
 *
 * It renders before the current key's event ends, or the next key would be lost.
 * It closes the palette, since an open dialog lets nothing else take the focus.
 */
function focusField(panel: PanelName, elementId: string) {
  flushSync(() => {
    paletteOpen.set(false);
    activePanel.set(panel);
  });
  document.getElementById(elementId)?.focus();
}

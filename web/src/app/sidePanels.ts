/** Folding away the list and the chat, which stand beside the middle panel on a wide screen. */

import type { RefObject } from "react";
import type { PanelImperativeHandle } from "react-resizable-panels";
import { focusItemText } from "../navigation/cursor";
import { activePanel, narrowScreen } from "../navigation/router";
import { Store } from "../state/store";

/** What controls a panel while it is on the page, and whether it is folded away. */
type SidePanel = { handle: RefObject<PanelImperativeHandle | null>; isFolded: Store<boolean> };

export const SIDE_PANELS: Record<"browse" | "chat", SidePanel> = {
  browse: { handle: { current: null }, isFolded: new Store(false) },
  chat: { handle: { current: null }, isFolded: new Store(false) },
};

/** Fold a panel away, or bring it back. A narrow screen switches between it and the middle one. */
export function togglePanel(name: keyof typeof SIDE_PANELS) {
  const { handle, isFolded } = SIDE_PANELS[name];
  const isShown = narrowScreen.matches ? activePanel.get() === name : !isFolded.get();
  if (!isShown) {
    activePanel.set(name);
    return;
  }
  const hadFocus = document.getElementById(name)?.contains(document.activeElement);
  activePanel.set("focus");
  if (!narrowScreen.matches) handle.current?.collapse();
  if (hadFocus) focusItemText();
}

/** Telling what the Enter key means in a text field. */

import type { KeyboardEvent } from "react";

/** Return whether a key is Enter, other than one that confirms a character in an input method. */
export function isEnter(event: KeyboardEvent): boolean {
  return event.key === "Enter" && !event.nativeEvent.isComposing;
}

/** Return a key handler for a text area in which Enter submits, and Shift+Enter starts a new line. */
export function submitOnEnter(submit: () => void) {
  return (event: KeyboardEvent) => {
    if (!isEnter(event) || event.shiftKey) return;
    event.preventDefault();
    submit();
  };
}

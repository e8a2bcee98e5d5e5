/** Telling whether the user has gone on to something else while a request was under way. */

import { arrivals } from "./router";

/** How many times the user has changed the text of any field or editor. */
let inputCount = 0;

addEventListener("input", countInput, { capture: true });

/**
 * Return a function that says whether the user has since typed, gone elsewhere or moved the focus.
 *
 * A late reply must then open nothing, as the keys that were meant for something else would go into it.
 */
export function watchForMovingOn(): () => boolean {
  const inputsAtStart = inputCount;
  const arrivalAtStart = arrivals.get();
  const focusedAtStart = document.activeElement;
  return () => {
    // The focus falls to the body by itself, when what had it is drawn anew.
    const hasFocusMoved = document.activeElement !== focusedAtStart && document.activeElement !== document.body;
    return hasFocusMoved || inputCount !== inputsAtStart || arrivals.get() !== arrivalAtStart;
  };
}

/** Note that some text has been changed. */
function countInput() {
  inputCount += 1;
}

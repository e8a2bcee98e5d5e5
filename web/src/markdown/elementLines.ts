/** Telling which lines of a text a rendered element shows. */

import type { LineRange } from "../navigation/urls";

/** Return the lines that an element names in its `data-lines`, such as `3-5`. */
export function linesOfElement(element: HTMLElement): LineRange {
  const numbers = element.dataset.lines?.split("-").map(Number) ?? [];
  return { first: numbers[0] ?? 0, last: numbers[1] ?? 0 };
}

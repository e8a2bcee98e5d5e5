/** Saying in place why a formula or a diagram is not drawn. */

import { errorMessage } from "../state/notices";

const LONGEST_REASON = 160;

/** Add the first line of an error to the element that shows the source. */
export function showFailure(element: HTMLElement, error: unknown) {
  const reason = document.createElement("small");
  reason.className = "reason";
  reason.textContent = errorMessage(error).split("\n")[0]?.slice(0, LONGEST_REASON) ?? "";
  element.classList.add("failed");
  element.append(reason);
}

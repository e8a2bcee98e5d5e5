/** Drawing the formulas in rendered Markdown. */

import { loadCode } from "../components/ErrorBoundary";
import { showFailure } from "./failure";

let katex: typeof import("./katex") | undefined;

/** Put a formula in place of its source. Once KaTeX has loaded this happens at once, so that nothing flickers. */
export async function drawFormula(element: HTMLElement) {
  try {
    katex ??= await loadCode(import("./katex"));
    element.replaceChildren(katex.typeset(element.textContent, element.matches(".display")));
  } catch (error) {
    showFailure(element, error);
  }
}

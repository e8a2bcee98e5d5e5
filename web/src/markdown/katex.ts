/** KaTeX, set up for the workspace. It is loaded with the first formula. */

import { ParseError, renderToString } from "katex";
import "katex/contrib/mhchem";
import "katex/dist/katex.min.css";

/** The largest size that a formula may ask for, in ems. */
const MAX_SIZE = 50;

/** Return the elements of a formula. If it is not valid, throw an error that says why. */
export function typeset(source: string, displayMode: boolean): DocumentFragment {
  const template = document.createElement("template");
  // The content security policy refuses a style in markup, and allows one that a script sets.
  template.innerHTML = htmlOf(source, displayMode).replaceAll(' style="', ' data-style="');
  for (const element of template.content.querySelectorAll<HTMLElement>("[data-style]")) {
    element.style.cssText = element.dataset.style ?? "";
    delete element.dataset.style;
  }
  return template.content;
}

/** Return a formula's HTML. Commands that would load or link to anything are not obeyed. */
function htmlOf(source: string, displayMode: boolean): string {
  try {
    return renderToString(source, { displayMode, strict: "ignore", trust: false, maxSize: MAX_SIZE });
  } catch (error) {
    throw error instanceof ParseError ? new Error(error.rawMessage) : error;
  }
}

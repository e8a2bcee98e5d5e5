/** Asking about chosen sources in the chat. */

import { focusMessageBox } from "../app/shortcuts";
import { chosenSources, unsentMessage } from "./conversation";

type Question = {
  ids: string[];
  /** What to call each of the sources, in the order of `ids`. */
  titles: string[];
  /** Words of the sources to ask about. */
  quotation?: string;
};

/** Open the chat with some sources chosen. A quotation goes in the message box, below what has been typed there. */
export function askAbout({ ids, titles, quotation = "" }: Question) {
  chosenSources.set(ids.map((id, position) => ({ id, title: titles[position] || id })));
  const words = quotation.replace(/\s+/g, " ").trim();
  if (words) {
    const texts = [unsentMessage.get().trimEnd(), `> ${words}\n\n`].filter(Boolean);
    unsentMessage.set(texts.join("\n\n"));
  }
  focusMessageBox();
}

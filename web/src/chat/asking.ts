/** Asking about chosen sources in the chat. */

import { focusMessageBox } from "../app/shortcuts";
import { activePanel } from "../navigation/router";
import { notify } from "../state/notices";
import { type ChosenSource, chosenSources, isAnswering, sendMessage, unsentMessage } from "./conversation";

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

/**
 * Open the chat, and put a question to some sources at once. What has been typed in the message box stays there.
 *
 * While the agent is answering, nothing is sent, as that would stop it.
 */
export function askNow(sources: ChosenSource[], question: string) {
  activePanel.set("chat");
  if (isAnswering()) {
    notify("The agent is still answering. Ask again when it has finished.");
    return;
  }
  const typed = unsentMessage.get();
  chosenSources.set(sources);
  sendMessage(question, null);
  unsentMessage.set(typed);
}

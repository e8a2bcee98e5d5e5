/** The state of the chat, and sending a message. */

import { cacheReply, queryClient } from "../api/cache";
import { callOperation, streamEvents } from "../api/client";
import type { Reply } from "../api/types";
import { saveAllDrafts } from "../item/drafts";
import { errorMessage, notify, notifyError } from "../state/notices";
import { PersistentStore, Store } from "../state/store";
import { applyEvent, type ChatEvent, type EndedEvent, type LiveTurn, startTurn } from "./liveTurn";
import { isRunActive } from "./RunOutcome";

/** An item or a work that the user has chosen to ask. */
export type ChosenSource = { id: string; title: string };

/** Which agent answers. */
export const chatMode = new PersistentStore<"easy" | "hard">("mode", "easy");
/** The id of the conversation on show, or null for a new one. */
export const conversationId = new PersistentStore<string | null>("conversation", null);
/** The text in the message box. */
export const unsentMessage = new PersistentStore("unsent", "");
/** The sources that each message is answered from. With none, it is answered from all. */
export const chosenSources = new PersistentStore<ChosenSource[]>("sources", []);
/** A message that has left the box and whose turn has not started, so that the server may not have it. */
const messageOnItsWay = new PersistentStore<string | null>("sending", null);
/** The turn that is being streamed into the conversation on show. */
export const liveTurn = new Store<LiveTurn | null>(null);

/** Rises with each message and each change of conversation. A turn is on show only while this stays as it was. */
let viewCount = 0;

restoreStrandedMessage();

/** Switch between the Easy and the Hard agent. */
export function toggleChatMode() {
  chatMode.set(chatMode.get() === "easy" ? "hard" : "easy");
}

/** Show a conversation, or a new one for null. A turn that is under way goes on without being shown, and is stored. */
export function openConversation(id: string | null) {
  if (id !== null && id === conversationId.get()) return;
  viewCount += 1;
  liveTurn.set(null);
  conversationId.set(id);
}

/**
 * Return whether the agent is still answering in the conversation on show, so that nothing more can be sent.
 *
 * The stored conversation may say that a turn has ended before its stream does, and the page then shows it as ended.
 */
export function isAnswering(): boolean {
  const turn = liveTurn.get();
  if (!turn) return false;
  const stored = queryClient.getQueryData<Reply<"get_conversation">>(["get_conversation", { id: turn.conversationId }]);
  const run = stored?.runs.find((each) => each.run === turn.runId);
  return !run || isRunActive(run);
}

/**
 * Send a message, and show the agent's turn as it streams. `openItemId` names the item that the agent is to see.
 *
 * If the turn cannot start, or the page is left before it does, the message returns to the message box.
 */
export async function sendMessage(message: string, openItemId: string | null) {
  viewCount += 1;
  const viewCountAtStart = viewCount;
  const isOnShow = () => viewCount === viewCountAtStart;
  let turn = startTurn(conversationId.get(), message);
  const body = JSON.stringify({
    message,
    focus: openItemId,
    conversation_id: turn.conversationId,
    agent: chatMode.get(),
    ...sourceArguments(),
  });
  liveTurn.set(turn);
  messageOnItsWay.set(message);
  unsentMessage.set("");
  try {
    await saveAllDrafts();
    for await (const event of streamEvents<ChatEvent>("chat", { method: "POST", body })) {
      turn = applyEvent(turn, event);
      if (event.type === "started") messageOnItsWay.set(null);
      if (isOnShow()) showProgress(turn, event);
      if (event.type === "ended") reportEnding(turn, event);
    }
  } catch (error) {
    notifyError(errorMessage(error));
    if (!turn.runId) restoreMessage(message);
  }
  if (turn.conversationId) await loadStoredConversation(turn.conversationId);
  if (isOnShow()) liveTurn.set(null);
}

/** Return the arguments of `chat` that choose its sources. Without any, it would keep those of an earlier turn. */
function sourceArguments() {
  const ids = chosenSources.get().map((source) => source.id);
  return ids.length > 0 ? { ids } : { all_sources: true };
}

/** Show a turn as it stands after an event. The event that starts it gives a new conversation its id. */
function showProgress(turn: LiveTurn, event: ChatEvent) {
  liveTurn.set(turn);
  if (event.type === "started") conversationId.set(event.conversation_id);
}

/** Show the warnings of a turn that a model took. Throw the error of a turn that ended without having started. */
function reportEnding(turn: LiveTurn, ending: EndedEvent) {
  if (!turn.runId) throw new Error(ending.error ?? "");
  if (!ending.model) return;
  for (const warning of ending.warnings) {
    notify(warning);
  }
}

/** Put a message back in the message box, above anything that has been typed there since. */
function restoreMessage(message: string) {
  const texts = [message, unsentMessage.get()].filter(Boolean);
  unsentMessage.set(texts.join("\n"));
  messageOnItsWay.set(null);
}

/** Put back a message that was on its way when the page was last left. */
function restoreStrandedMessage() {
  const message = messageOnItsWay.get();
  if (message) restoreMessage(message);
}

/** Put a conversation in the cache as the server has stored it, so that a streamed turn can give way to it. */
async function loadStoredConversation(id: string) {
  const stored = await callOperation("get_conversation", { id }).catch(() => null);
  if (stored) await cacheReply("get_conversation", { id }, stored);
}

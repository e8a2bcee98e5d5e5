/** The conversation on show, and the turn that is being taken. */

import { call, events, show } from "../api";
import { Draft } from "../focus/drafts";
import { messageOf, tell } from "../notices";
import { Shared, Stored } from "../stored";

export type ToolUse = { id: string; name: string; arguments: string; result?: string; ok?: boolean };
export type Work = { task: string; status: string };
export type Piece = { key: string; role: string; text: string; tool?: ToolUse; citations?: unknown; work?: Work };
export type Turn = { conversation: string | null; run?: string; pieces: Piece[] };
type Event =
  | { type: "started"; conversation_id: string; run: string }
  | { type: "text"; text: string; citations?: unknown }
  | ({ type: "tool_call" | "tool_result" } & ToolUse)
  | { type: "ended"; error: string | null; warnings: string[]; model?: string | null }
  | { type: "worker" | "compacted" };

export const mode = new Stored<"easy" | "hard">("mode", "easy");
export const conversation = new Stored<string | null>("conversation", null);
export const unsent = new Stored("unsent", "");
export const turn = new Shared<Turn | null>(null);

let opened = 0;

/** A turn that is under way goes on without being shown, and is stored. */
export function openConversation(id: string | null) {
  if (id !== null && id === conversation.get()) return;
  opened++;
  turn.set(null);
  conversation.set(id);
}

export async function send(message: string, focus: string | null) {
  let now: Turn = { conversation: conversation.get(), pieces: [{ key: "0", role: "user", text: message }] };
  const body = JSON.stringify({ message, focus, conversation_id: now.conversation, agent: mode.get() });
  const own = opened;
  turn.set(now);
  unsent.set("");
  try {
    await Draft.saveAll();
    for await (const event of events<Event>("chat", { method: "POST", body })) {
      now = after(now, event);
      if (own === opened) turn.set(now);
      if (own === opened && event.type === "started") conversation.set(event.conversation_id);
      if (event.type === "ended" && !now.run) throw new Error(event.error ?? "");
      if (event.type === "ended" && event.model) for (const warning of event.warnings) tell(warning);
    }
  } catch (error) {
    tell(messageOf(error), true);
    if (!now.run) unsent.set([message, unsent.get()].filter(Boolean).join("\n"));
  }
  const id = now.conversation;
  const stored = id && (await call("get_conversation", { id }).catch(() => null));
  if (stored) await show("get_conversation", { id }, stored);
  if (own === opened) turn.set(null);
}

function after(now: Turn, event: Event): Turn {
  const [last, key] = [now.pieces.at(-1), String(now.pieces.length)];
  switch (event.type) {
    case "started":
      return { ...now, conversation: event.conversation_id, run: event.run };
    case "text":
      if (last?.role !== "assistant") return { ...now, pieces: [...now.pieces, { ...event, key, role: "assistant" }] };
      return { ...now, pieces: now.pieces.with(-1, { ...last, text: last.text + event.text }) };
    case "tool_call":
      return { ...now, pieces: [...now.pieces, { key, role: "tool", text: "", tool: event }] };
    case "tool_result":
      return {
        ...now,
        pieces: now.pieces.map((piece) => (piece.tool?.id === event.id ? { ...piece, tool: event } : piece)),
      };
    default:
      return now;
  }
}

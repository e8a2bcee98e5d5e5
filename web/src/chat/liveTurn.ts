/** The turn that is being taken, as it is built up from the events that the server streams. */

import type { Entry, ToolCall } from "./entries";

/** A turn that is under way. It has no `runId` until the server has started it. */
export type LiveTurn = { conversationId: string | null; runId?: string; entries: Entry[] };

type StartedEvent = { type: "started"; conversation_id: string; run: string };
type TextEvent = { type: "text"; text: string; citations?: unknown };
type ToolEvent = ToolCall & { type: "tool_call" | "tool_result" };
type IgnoredEvent = { type: "worker" | "compacted" };
export type EndedEvent = { type: "ended"; error: string | null; warnings: string[]; model?: string | null };
export type ChatEvent = StartedEvent | TextEvent | ToolEvent | EndedEvent | IgnoredEvent;

/** Return a turn that so far holds only the user's message. */
export function startTurn(conversationId: string | null, message: string): LiveTurn {
  return { conversationId, entries: [{ key: "0", role: "user", text: message }] };
}

/** Return a turn as it stands after an event. The turn that is given is not changed. */
export function applyEvent(turn: LiveTurn, event: ChatEvent): LiveTurn {
  switch (event.type) {
    case "started":
      return { ...turn, conversationId: event.conversation_id, runId: event.run };
    case "text":
      return { ...turn, entries: withText(turn.entries, event) };
    case "tool_call":
      return { ...turn, entries: withToolCall(turn.entries, event) };
    case "tool_result":
      return { ...turn, entries: withToolResult(turn.entries, event) };
    default:
      return turn;
  }
}

/** Return the entries with more of the assistant's text, which continues the last entry if that is the assistant's. */
function withText(entries: Entry[], event: TextEvent): Entry[] {
  const last = entries.at(-1);
  if (last?.role === "assistant") {
    return entries.with(-1, { ...last, text: last.text + event.text });
  }
  const key = String(entries.length);
  return [...entries, { key, role: "assistant", text: event.text, citations: event.citations }];
}

/** Return the entries with one more, for a tool call that has begun. */
function withToolCall(entries: Entry[], toolCall: ToolCall): Entry[] {
  const key = String(entries.length);
  return [...entries, { key, role: "tool", text: "", toolCall }];
}

/** Return the entries with a finished tool call in place of the running one. */
function withToolResult(entries: Entry[], finished: ToolCall): Entry[] {
  return entries.map((entry) => {
    if (entry.toolCall?.id !== finished.id) return entry;
    return { ...entry, toolCall: finished };
  });
}

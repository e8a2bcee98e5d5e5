/** The entries of a transcript, which look the same whether they were streamed or read from a stored conversation. */

import type { Schema } from "../api/types";

/** A call of a tool. Its arguments and result are JSON text. `result` and `ok` are absent while it runs. */
export type ToolCall = { id: string; name: string; arguments: string; result?: string; ok?: boolean };
/** The task that a worker reports on, and how it ended. */
export type WorkerReport = { task: string; status: string };

/** One thing that was said or done in a turn. */
export type Entry = {
  /** Its position in its turn. This is the same once it is stored as while it streamed, so React keeps its element. */
  key: string;
  role: string;
  text: string;
  toolCall?: ToolCall;
  workerReport?: WorkerReport;
  citations?: unknown;
};

/** Return the entry for a stored message, at a position in its turn. */
export function entryFromMessage(message: Schema<"Message">, position: number): Entry {
  const { role, text, data } = message;
  const entry: Entry = { key: String(position), role, text, citations: data.citations };
  if (role === "tool") entry.toolCall = data as ToolCall;
  if (role === "worker") {
    entry.workerReport = data as WorkerReport;
    if (data.follow_up) entry.text = `${text}\n\n**Follow-up:** ${data.follow_up}`;
  }
  return entry;
}

/** Return the value of a JSON text, or undefined if it is not JSON. */
export function parseJson(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

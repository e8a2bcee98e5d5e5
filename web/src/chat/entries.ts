/** The entries of a transcript, which look the same whether they were streamed or read from a stored conversation. */

import type { Schema } from "../api/types";
import type { CitedPassages } from "../navigation/openLink";
import { itemUrl } from "../navigation/urls";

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

/** Return where in each item the first passage that a search gave stands, so that a citation can open it there. */
export function citedPassages(entries: Entry[]): CitedPassages {
  const passages: CitedPassages = new Map();
  for (const entry of entries) {
    const toolResult = entry.toolCall?.result ?? "";
    const hits = entry.citations ?? parseJson(toolResult)?.results;
    if (!Array.isArray(hits)) continue;
    for (const hit of hits) {
      if (hit?.location && !passages.has(hit.id)) passages.set(hit.id, hit.location);
    }
  }
  return passages;
}

/** Return the address of each passage that an answer of excerpts lists, in the order of their numbers. */
export function excerptUrls(entry: Entry): string[] {
  if (!Array.isArray(entry.citations)) return [];
  return entry.citations.map((cited) => itemUrl(cited.id, cited.location));
}

/** Return the value of a JSON text, or undefined if it is not JSON. */
export function parseJson(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

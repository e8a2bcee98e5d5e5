/** The transcripts of a conversation and of a worker. */

import { Square } from "lucide-react";
import type { ReactNode } from "react";
import { useOperation } from "../api/cache";
import type { Reply, Schema } from "../api/types";
import { tryOperation } from "../api/write";
import { Button } from "../components/Button";
import { WhenLoaded } from "../components/WhenLoaded";
import { Markdown } from "../markdown/Markdown";
import { EntryList } from "./EntryList";
import { type Entry, entryFromMessage } from "./entries";
import type { LiveTurn } from "./liveTurn";
import { isRunActive, type Run, RunOutcome } from "./RunOutcome";

type Message = Schema<"Message">;
/** A turn as it is shown: its position in the conversation, its entries and the line below them. */
type ShownTurn = { position: number; entries: Entry[]; footer: ReactNode };
type ConversationTranscriptProps = { stored?: Reply<"get_conversation">; live: LiveTurn | null };

/**
 * The stored turns of a conversation, followed by the one that is streaming.
 *
 * A streamed turn keeps its position once it is stored, and with it a selection or an opened tool call.
 */
export function ConversationTranscript({ stored, live }: ConversationTranscriptProps) {
  const messages = stored?.messages ?? [];
  const runs = stored?.runs ?? [];
  const earlierMessages = messages.filter((message) => message.run !== live?.runId);

  const turns: ShownTurn[] = [];
  for (const turnMessages of groupIntoTurns(earlierMessages)) {
    const footer = renderOutcome(turnMessages[0]?.run, runs);
    turns.push({ position: turns.length, entries: turnMessages.map(entryFromMessage), footer });
  }
  if (live) {
    const footer = renderOutcome(live.runId, runs) ?? <small className="working">Working…</small>;
    turns.push({ position: turns.length, entries: live.entries, footer });
  }

  return turns.map((turn) => (
    <div key={turn.position} className="turn">
      <EntryList entries={turn.entries} />
      {turn.footer}
    </div>
  ));
}

type WorkerTranscriptProps = { runId: string };

/** A worker's task and what it has done, with a button that stops it while it works. */
export function WorkerTranscript({ runId }: WorkerTranscriptProps) {
  const query = useOperation("get_run", { run: runId });
  return (
    <WhenLoaded query={query}>
      {(run) => (
        <div className="turn">
          <div className="said">
            <Markdown text={run.task} />
          </div>
          <EntryList entries={run.messages.map(entryFromMessage)} />
          <RunOutcome run={run} workers={[]} />
          {isRunActive(run) && (
            <Button icon={Square} onClick={() => tryOperation("cancel_run", { run: runId })}>
              Stop this worker
            </Button>
          )}
        </div>
      )}
    </WhenLoaded>
  );
}

/** Split messages into turns, each of which starts with a message from the user. Any before the first are left out. */
function groupIntoTurns(messages: Message[]): Message[][] {
  const turns: Message[][] = [];
  for (const message of messages) {
    if (message.role === "user") turns.push([]);
    turns.at(-1)?.push(message);
  }
  return turns;
}

/** Return the line that says how one of a conversation's runs went, or null if it is not among them. */
function renderOutcome(runId: string | undefined, runs: Run[]): ReactNode {
  const run = runs.find((candidate) => candidate.run === runId);
  if (!run) return null;
  const workers = runs.filter((candidate) => candidate.parent === runId);
  return <RunOutcome run={run} workers={workers} />;
}

import { Square } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { call, type Schema, useOp } from "../api";
import { attempt } from "../notices";
import { Markdown } from "../text/Markdown";
import { Button, Loaded } from "../ui";
import { cost } from "../words";
import { Pieces, pieceOf } from "./Pieces";
import type { Turn } from "./turns";
import { UndoButton } from "./Undo";

type Run = Schema<"RunView">;

export function isBusy(run: Run) {
  return run.status === "queued" || run.status === "running";
}

/** Follows what is added at the end, unless the reader has scrolled back. */
export function Log({ children }: { children: ReactNode }) {
  const log = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  useEffect(() => {
    if (atEnd.current) log.current?.scrollTo(0, log.current.scrollHeight);
  });
  return (
    <div
      ref={log}
      className="scroll log"
      role="log"
      aria-label="Messages"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: so that it can be scrolled from the keyboard
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        atEnd.current = scrollHeight - scrollTop - clientHeight < 60;
      }}
    >
      {children}
    </div>
  );
}

/** A streamed turn keeps its place once it is stored, and with it a selection or an opened tool call. */
export function Turns({ found, live }: { found?: Schema<"ConversationTranscript">; live: Turn | null }) {
  const { messages = [], runs = [] } = found ?? {};
  const stored: Schema<"Message">[][] = [];
  for (const message of messages.filter((each) => each.run !== live?.run)) {
    if (message.role === "user") stored.push([]);
    stored.at(-1)?.push(message);
  }
  const turns = stored.map((said, place) => {
    const run = runs.find((each) => each.run === said[0]?.run);
    const end = run && <Outcome run={run} workers={runs.filter((each) => each.parent === run.run)} />;
    return { place, pieces: said.map(pieceOf), end };
  });
  if (live) turns.push({ place: turns.length, pieces: live.pieces, end: <small className="working">Working…</small> });
  return turns.map(({ place, pieces, end }) => (
    <div key={place} className="turn">
      <Pieces pieces={pieces} />
      {end}
    </div>
  ));
}

export function Worker({ id }: { id: string }) {
  return (
    <Loaded query={useOp("get_run", { run: id })}>
      {(run) => (
        <div className="turn">
          <div className="said">
            <Markdown text={run.task} />
          </div>
          <Pieces pieces={run.messages.map(pieceOf)} />
          <Outcome run={run} workers={[]} />
          {isBusy(run) && (
            <Button icon={Square} onClick={() => attempt(call("cancel_run", { run: id }))}>
              Stop this worker
            </Button>
          )}
        </div>
      )}
    </Loaded>
  );
}

function Outcome({ run, workers }: { run: Run; workers: Run[] }) {
  const all = [run, ...workers];
  const status = { queued: "Waiting", running: "Working…", completed: "", failed: "", cancelled: "Stopped" }[
    run.status
  ];
  const spent = { ...run.spend };
  for (const key of ["cost", "input_tokens", "output_tokens"] as const)
    spent[key] = all.reduce((sum, each) => sum + each.spend[key], 0);
  return (
    <>
      {run.error && <p className="alert">{run.error}</p>}
      <div className="row outcome">
        <small className="grow">
          {[status, ...(run.spend.calls ? [run.agent, cost(spent)] : [])].filter(Boolean).join(" · ")}
        </small>
        {!all.some(isBusy) && all.some((each) => each.items_touched.length) && <UndoButton run={run.run} />}
      </div>
    </>
  );
}

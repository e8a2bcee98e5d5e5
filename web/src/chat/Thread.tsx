import { Square } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { call, type Schema, useOp } from "../api";
import { attempt } from "../notices";
import { Markdown } from "../text/Markdown";
import { Button, Loaded } from "../ui";
import { cost } from "../words";
import { Pieces, pieceOf, placesIn } from "./Pieces";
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

/** The stored turns, but for the one that is being streamed. */
export function Turns({ found, except }: { found: Schema<"Transcript">; except?: string }) {
  const turns: Schema<"Message">[][] = [];
  for (const message of found.messages.filter((each) => each.run !== except)) {
    if (message.role === "user") turns.push([]);
    turns.at(-1)?.push(message);
  }
  return turns.map((messages) => {
    const run = found.runs.find((each) => each.run === messages[0]?.run);
    return (
      <div key={messages[0]?.seq} className="turn">
        <Pieces pieces={messages.map(pieceOf)} places={placesIn(messages)} />
        {run && <Outcome run={run} workers={found.runs.filter((each) => each.parent === run.run)} />}
      </div>
    );
  });
}

export function Worker({ id }: { id: string }) {
  return (
    <Loaded query={useOp("get_run", { run: id })}>
      {(run) => (
        <div className="turn">
          <div className="said">
            <Markdown text={run.task} />
          </div>
          <Pieces pieces={run.messages.map(pieceOf)} places={placesIn(run.messages)} />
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

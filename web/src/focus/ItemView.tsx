import { ExternalLink, Pin, PinOff, Sparkles, Trash2 } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { call, type Item, useOp } from "../api";
import { UndoButton } from "../chat/Undo";
import { Graph } from "../graph/Graph";
import { attempt } from "../notices";
import { focusText } from "../router";
import type { Lines } from "../text/Markdown";
import { Button, Choice, Dialog, IconButton, Section } from "../ui";
import { isWeb, nameOf, plain, valuesOf, when } from "../words";
import { Draft } from "./drafts";
import { Edges } from "./Edges";
import { Doubts, Evidence } from "./Evidence";
import { History } from "./History";
import { Dimensions, Metadata, Tags } from "./Properties";
import { Reader } from "./Reader";
import { Related } from "./Related";
import { Title, Writing } from "./Writing";

type View = "edit" | "read" | "graph" | "history";

const scrolled = new Map<string, number>();

export function ItemView({ item, lines, onDeleted }: { item: Item; lines: Lines | null; onDeleted: () => void }) {
  const mirrored = item.mirrored || /@(p\d+|V\{-?\d+\})$/.test(item.id);
  const [view, setView] = useState<View>(mirrored ? "read" : "edit");
  const [run, setRun] = useState<string>();
  const [hasNotes, setHasNotes] = useState(item.mirrored); // emptied notes stay, to be typed in
  if (item.notes && !hasNotes) setHasNotes(true);
  const isStored = item.state !== "stub" || Boolean(item.created);
  const scroller = useRef<HTMLDivElement>(null);
  const arrive = useEffectEvent(() => {
    if (!lines) scroller.current?.scrollTo(0, scrolled.get(item.id) ?? 0);
    if (document.activeElement?.matches("main")) focusText();
  });
  useEffect(() => arrive(), []);
  const views = { ...(mirrored ? {} : { edit: "Edit" }), read: "Read", graph: "Graph", history: "History" };
  const pinned = useOp("list_pins", {}).data?.results.some((pin) => pin.id === item.id);
  const integrate = async () => {
    await Draft.saveAll();
    setRun((await attempt(call("execute_workflow", { workflow: "integrate", id: item.id })))?.run);
  };
  const facts = [
    ...valuesOf(item.tags, "kind"),
    ...valuesOf(item.tags, "project"),
    item.path,
    item.updated && when(item.updated),
  ];
  return (
    <>
      <div className="toolbar" inert={!isStored}>
        <Choice label="View" value={view} options={views as Record<View, string>} onChange={setView} />
        <span className="faint clip grow">{facts.filter(Boolean).join(" · ")}</span>
        {isWeb(item.link) && (
          <a
            className="icon"
            href={item.link}
            target="_blank"
            rel="noopener noreferrer"
            aria-label="Open the source"
            title={item.link}
          >
            <ExternalLink size={16} aria-hidden />
          </a>
        )}
        <IconButton
          icon={pinned ? PinOff : Pin}
          label={pinned ? "Unpin" : "Pin"}
          onClick={() => attempt(call("pin", { id: item.id, pinned: !pinned }))}
        />
        <Delete item={item} onDeleted={onDeleted} />
        <Button icon={Sparkles} onClick={integrate} title="Find its connections, and append them">
          Integrate
        </Button>
      </div>
      {run && <Integration run={run} />}
      {view === "graph" ? (
        <Graph around={item.id} />
      ) : (
        <div
          ref={scroller}
          className="scroll"
          tabIndex={-1}
          onScroll={(event) => scrolled.set(item.id, event.currentTarget.scrollTop)}
        >
          <article className={item.mirrored && view === "read" && item.summary !== item.title ? "item beside" : "item"}>
            <header>
              {mirrored ? <h1>{nameOf(item)}</h1> : <Title item={item} />}
              {item.state === "missing" && (
                <p className="alert">Its file has vanished. It returns to search when the file does.</p>
              )}
              {item.state === "stub" && isStored && (
                <p className="faint">So far “{item.id}” is only a name that others link to. Write to make it a note.</p>
              )}
              <Doubts id={item.id} stale={item.stale} />
              {isStored ? <Dimensions item={item} /> : <div className="chips" />}
            </header>
            {view === "history" ? (
              <History item={item} mirrored={mirrored} />
            ) : (
              <>
                <div className="text">
                  {mirrored ? (
                    <Reader item={item} lines={lines} />
                  ) : (
                    <Writing item={item} part="content" reading={view === "read"} lines={lines} />
                  )}
                </div>
                {hasNotes && (
                  <div className="notes">
                    <Section title="Your notes">
                      <Writing item={item} part="notes" />
                    </Section>
                  </div>
                )}
                {isStored && (
                  <footer>
                    <Evidence item={item} />
                    <Edges item={item} />
                    <Tags item={item} />
                    <Related item={item} />
                    <Metadata item={item} />
                  </footer>
                )}
              </>
            )}
          </article>
        </div>
      )}
    </>
  );
}

function Integration({ run }: { run: string }) {
  const found = useOp("get_run", { run }).data;
  const undone =
    found?.status === "completed" && found.items_touched.length < (found.summary.items_touched as string[]).length;
  const ended = found && !["queued", "running"].includes(found.status);
  if (undone) return null;
  return (
    <div className="banner" role="status">
      <span className="clip grow">
        {ended ? found.error || plain(String(found.summary.result)) : "Looking for connections…"}
      </span>
      {ended && found.items_touched.length > 0 && <UndoButton run={run} />}
    </div>
  );
}

function Delete({ item, onDeleted }: { item: Item; onDeleted: () => void }) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <IconButton icon={Trash2} label="Delete" onClick={() => setAsking(true)} />
      {asking && (
        <Dialog label="Delete" onClose={() => setAsking(false)}>
          <div className="form">
            <h2>Delete “{nameOf(item)}”?</h2>
            <p>Its history, notes and edges go too, for good. {item.path && "Its file stays on disk."}</p>
            <div className="row">
              <Button onClick={() => setAsking(false)}>Cancel</Button>
              <Button
                className="danger"
                onClick={async () => (await attempt(call("delete", { id: item.id }))) && onDeleted()}
              >
                Delete for good
              </Button>
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}

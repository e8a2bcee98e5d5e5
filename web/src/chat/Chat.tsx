import { ArrowUp, Eye, History, MessageSquarePlus, Pin, Square, Trash2 } from "lucide-react";
import { useEffect, useState } from "react";
import { call, Failure, useItem, useOp } from "../api";
import { attempt } from "../notices";
import { focusedId, itemUrl, Link, route } from "../router";
import { useShared } from "../stored";
import { Choice, Empty, IconButton, Loaded } from "../ui";
import { nameOf, plain, when } from "../words";
import { isBusy, Log, Turns, Worker } from "./Thread";
import { conversation, mode, openConversation, send, turn, unsent } from "./turns";

export function Chat() {
  const id = useShared(conversation);
  const streaming = useShared(turn);
  const agent = useShared(mode);
  const [tab, setTab] = useState("chat");
  const { data: found, error } = useOp("get_conversation", id ? { id } : null);
  const model = useOp("list_agents", {}).data?.agents.find((each) => each.name === agent)?.model;
  const workers = found?.runs.filter((run) => run.kind !== "chat") ?? [];
  const live = streaming?.conversation === id ? streaming : null;
  const running = live?.run ?? found?.runs.find((run) => run.kind === "chat" && isBusy(run))?.run;
  useEffect(() => {
    if (error instanceof Failure && error.status === 404) conversation.set(null);
  }, [error]);
  const open = (other: string | null) => {
    openConversation(other);
    setTab("chat");
  };

  return (
    <aside className="column" aria-label="Chat">
      <div className="head">
        <Choice
          label="Mode"
          value={agent}
          options={{ easy: "Easy", hard: "Hard" }}
          onChange={(chosen) => mode.set(chosen)}
        />
        <small className="clip grow">{model?.replace(/^\w+:/, "")}</small>
        <IconButton
          icon={History}
          label="Earlier conversations"
          aria-pressed={tab === "earlier"}
          onClick={() => setTab(tab === "earlier" ? "chat" : "earlier")}
        />
        <IconButton icon={MessageSquarePlus} label="New conversation" onClick={() => open(null)} />
      </div>
      {workers.length > 0 && tab !== "earlier" && (
        <nav className="tabs" aria-label="Workers">
          {[{ run: "chat", task: "Chat", status: "" }, ...workers].map(({ run, task, status }) => (
            <button
              key={run}
              type="button"
              className={run === tab ? "tab current" : "tab"}
              aria-pressed={run === tab}
              title={plain(task)}
              onClick={() => setTab(run)}
            >
              {status && <i className={`dot ${status}`} role="img" aria-label={status} title={status} />}
              <span className="clip">{plain(task)}</span>
            </button>
          ))}
        </nav>
      )}
      {tab === "earlier" ? (
        <Earlier onOpen={open} />
      ) : (
        <Log key={tab}>
          {tab === "chat" ? <Turns key={id} found={found} live={live} /> : <Worker id={tab} />}
          {!id && !live && (
            <Empty title="Ask about what you know">
              It can search, read pages and papers, write notes and link them.
            </Empty>
          )}
        </Log>
      )}
      <Composer
        running={running}
        waiting={Boolean(streaming)}
        hasModel={model !== null}
        onSend={() => setTab("chat")}
      />
    </aside>
  );
}

function Composer({
  running,
  waiting,
  hasModel,
  onSend,
}: {
  running?: string;
  waiting: boolean;
  hasModel: boolean;
  onSend: () => void;
}) {
  const text = useShared(unsent);
  const { item } = useItem(focusedId(useShared(route)));
  const focus = item?.version && !item.id.includes("@V{") ? item : undefined;
  const pins = useOp("list_pins", {}).data?.results ?? [];
  const submit = () => {
    if (!text.trim() || waiting) return;
    onSend();
    void send(text.trim(), focus?.id ?? null);
  };
  return (
    <div className="dock">
      {!hasModel && (
        <small>
          Without a model, answers are cited excerpts. <Link to="/settings">Set one up</Link>
        </small>
      )}
      <ul className="chips" aria-label="What the agent sees">
        {[...(focus ? [focus] : []), ...pins.filter((pin) => pin.id !== focus?.id)].map((seen) => (
          <li key={seen.id}>
            <Link to={itemUrl(seen.id)} className="chip" title={seen === focus ? "In focus" : "Pinned"}>
              {seen === focus ? <Eye size={12} aria-hidden /> : <Pin size={12} aria-hidden />}
              <span className="clip">{nameOf(seen)}</span>
            </Link>
          </li>
        ))}
      </ul>
      <div className="composer">
        <textarea
          id="message"
          aria-label="Message"
          placeholder="Ask, or say what to do"
          rows={2}
          value={text}
          onChange={(event) => unsent.set(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            submit();
          }}
        />
        {running ? (
          <IconButton icon={Square} label="Stop" onClick={() => attempt(call("cancel_run", { run: running }))} />
        ) : (
          <IconButton icon={ArrowUp} label="Send" disabled={!text.trim() || waiting} onClick={submit} />
        )}
      </div>
    </div>
  );
}

function Earlier({ onOpen }: { onOpen: (id: string) => void }) {
  const remove = (id: string, title: string) => {
    if (!confirm(`Delete the conversation “${title}” for good?`)) return;
    if (id === conversation.get()) openConversation(null);
    void attempt(call("delete_conversation", { id }));
  };
  return (
    <div className="scroll log">
      <Loaded query={useOp("list_conversations", { limit: 200 })}>
        {({ results }) => (
          <>
            {results.length === 0 && <Empty title="No conversations yet">Ask something below.</Empty>}
            <ul className="rows">
              {results.map(({ id, title, updated }) => (
                <li key={id} className="row">
                  <button type="button" className="clip grow" onClick={() => onOpen(id)}>
                    {title}
                  </button>
                  <small>{when(updated)}</small>
                  <IconButton icon={Trash2} label={`Delete ${title}`} onClick={() => remove(id, title)} />
                </li>
              ))}
            </ul>
          </>
        )}
      </Loaded>
    </div>
  );
}

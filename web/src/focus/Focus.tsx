import { X } from "lucide-react";
import { useEffect } from "react";
import { type Item, useItem } from "../api";
import { COMMAND } from "../Palette";
import { focusedId, go, itemUrl, Link, newNote, route, tabs } from "../router";
import { useShared } from "../stored";
import { Button, Empty, IconButton, Loaded } from "../ui";
import { nameOf } from "../words";
import { Draft } from "./drafts";
import { ItemView } from "./ItemView";

const MOST_TABS = 8;

function close(id: string) {
  const [place, rest] = [tabs.get().indexOf(id), tabs.get().filter((other) => other !== id)];
  const next = rest.at(Math.min(place, rest.length - 1));
  if (id === focusedId(route.get())) go(next ? itemUrl(next) : "/");
  tabs.set(rest);
}

/** What `newNote` shows until the server has it. */
function blank(id: string, title: string) {
  const empty = { content: "", notes: "", content_type: "text/markdown", link: "", tags: {}, stale: [] };
  return { ...empty, id, title, state: "stub", version: 0 } as unknown as Item;
}

/** The name by which others link to a stub is the title of the note that it becomes. */
function named(item: Item): Item {
  return item.state === "stub" ? { ...item, title: item.id } : item;
}

export function Focus() {
  const url = useShared(route);
  const open = useShared(tabs);
  const id = focusedId(url);
  const { query, item: stored } = useItem(id);
  const newTitle = url.searchParams.get("new");
  const item = stored ? named(stored) : id && newTitle !== null ? blank(id, newTitle) : undefined;
  const isUnwritten = Boolean(item && !stored);
  const [, first, last] = /^(\d{1,9})-(\d{1,9})$/.exec(url.searchParams.get("lines") ?? "") ?? [];
  useEffect(() => {
    if (id && !isUnwritten && !tabs.get().includes(id)) tabs.set([...tabs.get(), id].slice(-MOST_TABS));
  }, [id, isUnwritten]);
  useEffect(() => {
    document.title = stored ? `${nameOf(stored)} · Lorewell` : "Lorewell";
  }, [stored]);
  return (
    <>
      <nav className="tabs" aria-label="Open items">
        {open.map((each) => (
          <Tab key={each} id={each} current={each === id} />
        ))}
        {id && isUnwritten && !open.includes(id) && <Tab id={id} current absent="New note" />}
      </nav>
      {id ? (
        <Loaded query={item ? { ...query, data: item } : query}>
          {() =>
            item ? (
              <ItemView
                key={id}
                item={item}
                lines={first ? [Number(first), Number(last)] : null}
                onDeleted={() => close(id)}
              />
            ) : (
              <Gone id={id} />
            )
          }
        </Loaded>
      ) : (
        <Empty title="Nothing is open">
          <p>
            Search with <kbd>/</kbd>, go anywhere with <kbd>{COMMAND} K</kbd>, or ask a question in the chat.
          </p>
          <Button onClick={() => newNote()}>New note</Button>
        </Empty>
      )}
    </>
  );
}

function Tab({ id, current, absent = "Deleted" }: { id: string; current: boolean; absent?: string }) {
  const { query, item } = useItem(id);
  const name = item ? nameOf(item) : query.data ? absent : "…";
  return (
    <div className={current ? "tab current" : "tab"}>
      <Link
        to={current ? location.pathname + location.search : itemUrl(id)}
        className="clip"
        aria-current={current ? "page" : undefined}
      >
        {name}
      </Link>
      <IconButton icon={X} label={`Close ${name}`} onClick={() => close(id)} />
    </div>
  );
}

function Gone({ id }: { id: string }) {
  const unsaved = useShared(Draft.of(id, "content").typed) ?? Draft.of(id, "notes").typed.get();
  return (
    <Empty title="There is no such item">
      <p>It may have been deleted or renamed. Search for it by its words.</p>
      {unsaved && <textarea aria-label="What you had typed" rows={10} readOnly value={unsaved.text} />}
    </Empty>
  );
}

/** What the pages of team knowledge share: a search and filters that live in the address, paging and empty states. */

import { Plus } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Button } from "../components/Button";
import { EmptyState } from "../components/EmptyState";
import { SearchInput } from "../components/SearchInput";
import { SegmentedControl } from "../components/SegmentedControl";
import { type FormTarget, openForm } from "../knowledge/unsentForms";
import { currentUrl, redirect } from "../navigation/router";
import { useStore } from "../state/store";

const SEARCH_DELAY_MS = 200;
const FIRST_LIMIT = 50;
const LIMIT_GROWTH = 4;
const MAX_LIMIT = 1000;

/** Return a page's search box, and its text at the last pause in typing, which is the address's `match`. */
export function useSearchBox(label: string) {
  const searchText = useParameter("match");
  const [typed, setTyped] = useState(searchText);
  const lastWritten = useRef(searchText);

  useEffect(() => {
    if (searchText !== lastWritten.current) setTyped(searchText);
    lastWritten.current = searchText;
  }, [searchText]);

  useEffect(() => {
    const timer = setTimeout(() => {
      lastWritten.current = typed.trim();
      setParameter("match", typed.trim());
    }, SEARCH_DELAY_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  const searchBox = <SearchInput label={label} shortcut="f" value={typed} onChange={setTyped} />;
  return { searchText, searchBox };
}

/** Return the buttons that choose which entries a page shows, and the choice, which is the address's `show`. */
export function useChoice<Choice extends string>(labels: Record<Choice, string>, usual: NoInfer<Choice>) {
  const named = useParameter("show");
  const chosen = Object.hasOwn(labels, named) ? (named as Choice) : usual;
  const choose = (choice: Choice) => setParameter("show", choice === usual ? "" : choice);
  const chooser = <SegmentedControl label="Show" value={chosen} options={labels} onChange={choose} />;
  return { chosen, chooser };
}

/** Return the project that a page is filtered by, or "". */
export function useProject(): string {
  return useParameter("project");
}

/** The menu that filters a page by project. It shows only if that would make a difference, or a filter is set. */
export function ProjectMenu({ entries }: { entries: { project: string }[] }) {
  const chosen = useProject();
  const projects = new Set(entries.map((entry) => entry.project));
  if (!chosen && projects.size < 2) return null;
  const names = [...projects.add(chosen)].filter(Boolean).sort();
  return (
    <select
      aria-label="Filter by project"
      value={chosen}
      onChange={(event) => setParameter("project", event.target.value)}
    >
      <option value="">All projects</option>
      {names.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}

/** Return how many entries to ask for, and the button that raises that. A filter has to look through all of them. */
export function usePaging(isFiltered: boolean) {
  const [shown, setShown] = useState(FIRST_LIMIT);
  const limit = isFiltered ? MAX_LIMIT : shown;

  function renderShowMore(count: number) {
    if (count < limit) return null;
    if (limit === MAX_LIMIT) return <p className="faint">Only the newest {MAX_LIMIT.toLocaleString()} are listed.</p>;
    return <Button onClick={() => setShown(Math.min(limit * LIMIT_GROWTH, MAX_LIMIT))}>Show more</Button>;
  }

  return { limit, renderShowMore };
}

/** Return whether some texts hold all the words of a search, in any case and if only as parts of words. */
export function hasWords(texts: string[], searchText: string): boolean {
  const allText = texts.join(" ").toLowerCase();
  const words = searchText.toLowerCase().split(/\s+/);
  return words.every((word) => allText.includes(word));
}

/** Return what the server's search found, followed by the other entries that have the search's words. */
export function withOtherMatches<Entry extends { id: string }>(found: Entry[], matching: Entry[]): Entry[] {
  const foundIds = new Set(found.map((entry) => entry.id));
  return [...found, ...matching.filter((entry) => !foundIds.has(entry.id))];
}

/** The button that opens the form of a new record. */
export function NewButton({ kind, children }: { kind: FormTarget["kind"]; children: string }) {
  const open = () => openForm({ kind, action: "new", id: "" });
  return (
    <Button className="primary" icon={Plus} aria-keyshortcuts="c" onClick={open}>
      {children}
    </Button>
  );
}

/** Says that a search or a filter has left nothing. */
export function NoMatches() {
  return <EmptyState title="Nothing matches">Try other words, or another filter.</EmptyState>;
}

type EmptyListProps = {
  isFiltered: boolean;
  /** What the page lists, in the plural. */
  noun: string;
  /** The tool with which a coding agent adds one. */
  tool: string;
};

/** Says that a search or a filter has left nothing, or without one, how agents add to the list. */
export function EmptyList({ isFiltered, noun, tool }: EmptyListProps) {
  if (isFiltered) return <NoMatches />;
  return (
    <EmptyState title={`No ${noun} yet`}>
      A coding agent can add them with <code>{tool}</code>. To connect one, run <code>lorewell install</code>.
    </EmptyState>
  );
}

/** Return one parameter of the page's address, or "". */
function useParameter(name: string): string {
  return useStore(currentUrl).searchParams.get(name) ?? "";
}

/** Set one parameter of the page's address, or with "" remove it. */
function setParameter(name: string, value: string) {
  const url = new URL(currentUrl.get());
  if (value === (url.searchParams.get(name) ?? "")) return;
  if (value) {
    url.searchParams.set(name, value);
  } else {
    url.searchParams.delete(name);
  }
  redirect(url.pathname + url.search);
}

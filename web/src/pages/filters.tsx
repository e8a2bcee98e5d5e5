/** The search box and the filters of a page of team knowledge. They live in the address. */

import { useEffect, useRef, useState } from "react";
import { SearchInput } from "../components/SearchInput";
import { SegmentedControl } from "../components/SegmentedControl";
import { currentUrl, redirect } from "../navigation/router";
import { useStore } from "../state/store";

const SEARCH_DELAY_MS = 200;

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

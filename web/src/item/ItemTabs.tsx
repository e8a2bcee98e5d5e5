/** The tabs of the items that are open. */

import { X } from "lucide-react";
import { useEffect } from "react";
import { useItem } from "../api/cache";
import { IconButton } from "../components/Button";
import { displayName } from "../format/text";
import { Link } from "../navigation/Link";
import { currentUrl, navigate } from "../navigation/router";
import { itemIdInUrl, itemUrl } from "../navigation/urls";
import { PersistentStore, useStore } from "../state/store";

const MAX_TABS = 8;

/** The ids of the items that have tabs, oldest first. */
const openTabs = new PersistentStore<string[]>("tabs", []);

/** Close an item's tab. If the item is on show, go to the tab that takes its place, or home if there is none. */
export function closeTab(id: string) {
  const position = openTabs.get().indexOf(id);
  const remaining = openTabs.get().filter((other) => other !== id);
  if (id === itemIdInUrl(currentUrl.get())) {
    const nextId = remaining.at(Math.min(position, remaining.length - 1));
    navigate(nextId ? itemUrl(nextId) : "/");
  }
  openTabs.set(remaining);
}

/** Give an item a tab unless it has one. If there are then too many, the oldest closes. */
function addTab(id: string) {
  if (openTabs.get().includes(id)) return;
  const ids = [...openTabs.get(), id];
  openTabs.set(ids.slice(-MAX_TABS));
}

type ItemTabsProps = { currentId: string | null; isUnsavedNote: boolean };

/** A tab for each item that was lately opened. A new note's tab is remembered only once the note is saved. */
export function ItemTabs({ currentId, isUnsavedNote }: ItemTabsProps) {
  const ids = useStore(openTabs);
  useEffect(() => {
    if (currentId && !isUnsavedNote) addTab(currentId);
  }, [currentId, isUnsavedNote]);
  const needsTemporaryTab = currentId && isUnsavedNote && !ids.includes(currentId);
  return (
    <nav className="tabs" aria-label="Open items">
      {ids.map((id) => (
        <ItemTab key={id} id={id} isCurrent={id === currentId} labelIfAbsent="Deleted" />
      ))}
      {needsTemporaryTab && <ItemTab id={currentId} isCurrent labelIfAbsent="New note" />}
    </nav>
  );
}

type ItemTabProps = { id: string; isCurrent: boolean; labelIfAbsent: string };

/** A link to an item, and a button that closes its tab. The current tab's link keeps the whole address. */
function ItemTab({ id, isCurrent, labelIfAbsent }: ItemTabProps) {
  const { query, item } = useItem(id);
  let label = "…";
  if (item) {
    label = displayName(item);
  } else if (query.data) {
    label = labelIfAbsent;
  }
  const url = isCurrent ? location.pathname + location.search : itemUrl(id);
  return (
    <div className={isCurrent ? "tab current" : "tab"}>
      <Link to={url} className="clip" aria-current={isCurrent ? "page" : undefined}>
        {label}
      </Link>
      <IconButton icon={X} label={`Close ${label}`} repeats onClick={() => closeTab(id)} />
    </div>
  );
}

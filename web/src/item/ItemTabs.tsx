/** The tabs of the items that are open. */

import { CircleAlert, X } from "lucide-react";
import { useEffect, useRef, type WheelEvent } from "react";
import { useItem } from "../api/cache";
import { IconButton } from "../components/Button";
import { displayName } from "../format/text";
import { Link } from "../navigation/Link";
import { currentUrl } from "../navigation/router";
import { itemUrl } from "../navigation/urls";
import { useStore } from "../state/store";
import { useFailedDrafts } from "./drafts";
import { addTab, closeTab, openTabs } from "./openTabs";

type ItemTabsProps = { currentId: string | null; isUnsavedNote: boolean };

/** A tab for each item that was lately opened. A new note's tab is remembered only once the note is saved. */
export function ItemTabs({ currentId, isUnsavedNote }: ItemTabsProps) {
  const ids = useStore(openTabs);
  useEffect(() => {
    if (currentId && !isUnsavedNote) addTab(currentId);
  }, [currentId, isUnsavedNote]);
  const needsTemporaryTab = currentId && isUnsavedNote && !ids.includes(currentId);
  return (
    <nav className="tabs" aria-label="Open items" onWheel={scrollSideways}>
      {ids.map((id) => (
        <ItemTab key={id} id={id} isCurrent={id === currentId} labelIfAbsent="Deleted" />
      ))}
      {needsTemporaryTab && <ItemTab id={currentId} isCurrent labelIfAbsent="New note" />}
    </nav>
  );
}

/** Let a mouse's wheel, which only turns up and down, move along the tabs. */
function scrollSideways(event: WheelEvent) {
  if (event.deltaX === 0) event.currentTarget.scrollBy(event.deltaY, 0);
}

type ItemTabProps = { id: string; isCurrent: boolean; labelIfAbsent: string };

/** A link to an item, and a button that closes its tab. The current tab's link keeps the whole address. */
function ItemTab({ id, isCurrent, labelIfAbsent }: ItemTabProps) {
  const { query, item } = useItem(id);
  const hasFailed = useFailedDrafts(id).length > 0;
  const { pathname, search } = useStore(currentUrl);
  const tab = useKeptInView(isCurrent);
  let label = "…";
  if (item) {
    label = displayName(item);
  } else if (query.data) {
    label = labelIfAbsent;
  }
  const url = isCurrent ? pathname + search : itemUrl(id);
  return (
    <div ref={tab} className={isCurrent ? "tab current" : "tab"}>
      {hasFailed && <CircleAlert className="unsaved" size={13} role="img" aria-label="Not saved" />}
      <Link to={url} className="clip" title={label} aria-current={isCurrent ? "page" : undefined}>
        {label}
      </Link>
      <IconButton icon={X} label={`Close ${label}`} repeats onClick={() => closeTab(id)} />
    </div>
  );
}

/** Return the ref for a tab that, while it is current, comes into view whenever the row or a tab in it changes width. */
function useKeptInView(isCurrent: boolean) {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const tab = ref.current;
    const row = tab?.parentElement;
    if (!isCurrent || !tab || !row) return;
    const observer = new ResizeObserver(() => scrollToTab(row, tab));
    for (const element of [row, ...row.children]) {
      observer.observe(element);
    }
    return () => observer.disconnect();
  }, [isCurrent]);
  return ref;
}

/** Bring a tab to the middle of its row, unless all of it shows. `scrollIntoView` could move the panels too. */
function scrollToTab(row: HTMLElement, tab: HTMLElement) {
  const shown = row.getBoundingClientRect();
  const { left, right } = tab.getBoundingClientRect();
  if (left >= shown.left && right <= shown.right) return;
  row.scrollBy((left + right - shown.left - shown.right) / 2, 0);
}

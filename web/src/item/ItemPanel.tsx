/** The middle panel, while it shows items and not a page. */

import { useEffect, useMemo } from "react";
import { useItem } from "../api/cache";
import type { Item } from "../api/types";
import { Button } from "../components/Button";
import { EmptyState } from "../components/EmptyState";
import { WhenLoaded } from "../components/WhenLoaded";
import { displayName } from "../format/text";
import { openNewNote } from "../navigation/newNote";
import { currentUrl, redirect } from "../navigation/router";
import { type CitedPlace, itemIdInUrl, placeInUrl } from "../navigation/urls";
import { useStore } from "../state/store";
import { discardDrafts } from "./drafts";
import { highlightUrl, useHighlightOf } from "./highlights";
import { ItemTabs } from "./ItemTabs";
import { ItemView } from "./ItemView";
import { closeTab } from "./openTabs";
import { followRenames, lastingKey } from "./renames";
import { UnsavedAlerts } from "./UnsavedAlert";

const MODIFIER_KEY = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";

/** The tabs of the open items, above the item that the address names. */
export function ItemPanel() {
  const url = useStore(currentUrl);
  const id = itemIdInUrl(url);
  const place = useMemo(() => placeInUrl(url), [url]);
  const { query, item: savedItem } = useItem(id);
  const item = itemToShow(url, savedItem);
  const isUnsavedNote = item !== undefined && savedItem === undefined;
  // A new note shows at once, without waiting to hear that the server does not have it.
  const shownQuery = item ? { ...query, data: item } : query;
  useForwardToSource(savedItem, place);
  useEffect(followRenames, []);

  useEffect(() => {
    document.title = savedItem ? `${displayName(savedItem)} · Lorewell` : "Lorewell";
  }, [savedItem]);

  function renderItem(itemId: string) {
    if (!item) return <MissingItem />;
    return <ItemView key={lastingKey(item.id)} item={item} place={place} onDeleted={() => forgetItem(itemId)} />;
  }

  return (
    <>
      <ItemTabs currentId={id} isUnsavedNote={isUnsavedNote} />
      {id && <UnsavedAlerts id={item?.id ?? id} />}
      {id ? <WhenLoaded query={shownQuery}>{() => renderItem(id)}</WhenLoaded> : <NothingOpen />}
    </>
  );
}

/** Close an item that the user has deleted, with anything that was unsaved in it. */
function forgetItem(id: string) {
  discardDrafts(id);
  closeTab(id);
}

/** When a highlight is cited on a page, as an answer does, open that page of its source instead. */
function useForwardToSource(item: Item | undefined, place: CitedPlace) {
  const highlight = useHighlightOf(place.page ? item : undefined);
  useEffect(() => {
    if (!highlight?.found) return;
    redirect(highlightUrl(highlight));
    closeTab(highlight.id);
  }, [highlight]);
}

/** Return the saved item, or a blank note if there is none and the address asks for a new one. */
function itemToShow(url: URL, savedItem: Item | undefined): Item | undefined {
  // The name by which others link to a stub is the title of the note that it becomes.
  if (savedItem?.state === "stub") return { ...savedItem, title: savedItem.id };
  if (savedItem) return savedItem;
  const id = itemIdInUrl(url);
  const newTitle = url.searchParams.get("new");
  if (id && newTitle !== null) return blankNote(id, newTitle);
  return undefined;
}

/** Return what stands for a new note until the server has it. It has only the fields that such a note's view reads. */
function blankNote(id: string, title: string): Item {
  const note: Partial<Item> = {
    id,
    title,
    state: "stub",
    version: 0,
    content: "",
    notes: "",
    content_type: "text/markdown",
    link: "",
    tags: {},
    stale: [],
  };
  return note as Item;
}

/** Says how to open something. */
function NothingOpen() {
  return (
    <EmptyState title="Nothing is open">
      <p>
        Search with <kbd>/</kbd>, go anywhere with <kbd>{MODIFIER_KEY} K</kbd>, or ask a question in the chat.
      </p>
      <Button onClick={() => openNewNote()}>New note</Button>
    </EmptyState>
  );
}

/** Says that an item does not exist. */
function MissingItem() {
  return (
    <EmptyState title="There is no such item">
      <p>It may have been deleted. Search for it by its words.</p>
    </EmptyState>
  );
}

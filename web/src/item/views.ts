/** Which view of an item is on show. It is kept in the address, so that a reload and Back keep it. */

import { useEffect } from "react";
import { flushSync } from "react-dom";
import type { Item } from "../api/types";
import { focusItemText } from "../navigation/cursor";
import { currentUrl, redirect } from "../navigation/router";
import { itemIdInUrl, type View, viewInUrl } from "../navigation/urls";
import { useStore } from "../state/store";
import { isReadOnly } from "./status";

/** The ids of the notes that were last read rather than edited. A link or a tab that leads back to one keeps it so. */
const notesBeingRead = new Set<string>();

/** Return the view of the open item. */
export function useView(item: Item): View {
  const named = viewInUrl(useStore(currentUrl));
  const resumesReading = named === null && notesBeingRead.has(item.id);

  useEffect(() => {
    if (named === "read") notesBeingRead.add(item.id);
    if (named === "edit") notesBeingRead.delete(item.id);
    if (resumesReading) showView("read");
  }, [named, resumesReading, item.id]);

  if (named === "graph" || named === "history") return named;
  if (named === "read" || resumesReading || isReadOnly(item)) return "read";
  return "edit";
}

/** Switch the open item between its editor and its rendered text. From its graph or its history, it goes to the editor. */
export function toggleReading() {
  if (itemIdInUrl(currentUrl.get()) === null) return;
  const view = viewInUrl(currentUrl.get()) ?? "edit";
  flushSync(() => showView(view === "edit" ? "read" : "edit"));
  focusItemText();
}

/** Show another view of the open item, without a step in the history. */
export function showView(view: View) {
  const url = new URL(currentUrl.get());
  url.searchParams.set("view", view);
  redirect(url.href);
}

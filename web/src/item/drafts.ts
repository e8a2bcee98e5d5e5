/** All the drafts of this browser tab. What they hold unsaved stays in localStorage until the server has it. */

import { useLayoutEffect } from "react";
import { online } from "../api/changeFeed";
import type { Item } from "../api/types";
import { displayName } from "../format/text";
import { currentUrl } from "../navigation/router";
import { itemIdInUrl } from "../navigation/urls";
import { notifyError } from "../state/notices";
import { Store, useStore } from "../state/store";
import { showTabIsOpen } from "./browserTabs";
import { Draft } from "./Draft";
import { handOver, leaveTo } from "./leftEdits";
import { addTab } from "./openTabs";
import { type TextField, takeLeftEdits } from "./storedEdits";

const FIELDS: TextField[] = ["title", "content", "notes"];
/** How long other work waits for the drafts to be saved. */
const LONGEST_WAIT_MS = 15_000;

const drafts = new Set<Draft>();

/** The drafts of whose present trouble the user has been told. */
const announced = new Set<Draft>();

/** The drafts whose last save failed. */
export const failedDrafts = new Store<Draft[]>([]);

/** Return the draft of one text of an item. It is the same object every time. */
export function draftOf(id: string, field: TextField): Draft {
  const known = findDraft(id, field);
  if (known) return known;
  const draft = new Draft(id, field);
  drafts.add(draft);
  draft.failure.subscribe(() => noteFailure(draft));
  return draft;
}

/** Return the draft of one text of an item, and keep it up with what is saved. */
export function useDraft(item: Item, field: TextField): Draft {
  const draft = draftOf(item.id, field);
  const isUnsaved = useStore(draft.isUnsaved);
  useLayoutEffect(() => {
    if (!isUnsaved) draft.receive(item);
  }, [draft, item, isUnsaved]);
  return draft;
}

/** Return those of an item's drafts whose last save failed. */
export function useFailedDrafts(id: string): Draft[] {
  return useStore(failedDrafts).filter((draft) => draft.id === id);
}

/** Start saving whatever earlier visits left unsaved, and see to it that this one loses nothing. */
export function resumeDrafts() {
  showTabIsOpen();
  takeLeftEdits((slot) => {
    const edit = slot.read();
    if (edit) leaveTo(draftOf(edit.id, edit.part), slot);
  });
  online.subscribe(retryFailedSaves);
  document.addEventListener("visibilitychange", keepAll);
  addEventListener("pagehide", keepAll);
  addEventListener("beforeunload", askIfTextWouldBeLost);
}

/** Save what has been typed, in one item or in all. It resolves to the drafts that could not be saved in good time. */
export async function saveAllDrafts(id?: string): Promise<Draft[]> {
  const wanted = [...drafts].filter((draft) => draft.isUnsaved.get() && (id === undefined || draft.id === id));
  const timeUp = new Promise<boolean>((resolve) => setTimeout(resolve, LONGEST_WAIT_MS, false));
  const areSaved = await Promise.all(wanted.map((draft) => Promise.race([draft.save(), timeUp])));
  return wanted.filter((_draft, position) => !areSaved[position]);
}

/**
 * Save what has been typed, in one item or in all, and return whether that worked. If not, the user is told.
 *
 * Call it before asking for work that reads or changes items, and stop if it fails: the work would be on old text.
 */
export async function saveBeforeWork(id?: string): Promise<boolean> {
  const unsaved = await saveAllDrafts(id);
  if (unsaved.length === 0) return true;
  for (const draft of unsaved) {
    addTab(draft.id);
  }
  const title = unsaved[0]?.origin.title;
  notifyError(`Nothing was done, as your edit of ${title ? `“${title}”` : "an item"} is not saved. Settle that first.`);
  return false;
}

/** Drop what is unsaved in an item. */
export function discardDrafts(id: string) {
  for (const field of FIELDS) {
    findDraft(id, field)?.discard();
  }
}

/** Let an item's drafts follow it to a new id. */
export function renameDrafts(oldId: string, newId: string) {
  for (const field of FIELDS) {
    const draft = findDraft(oldId, field);
    const heir = findDraft(newId, field);
    if (draft && heir) {
      handOver(draft, heir);
    } else if (draft) {
      draft.id = newId;
    }
  }
}

/** Return the draft of one text of an item, if it has one. */
function findDraft(id: string, field: TextField): Draft | undefined {
  return [...drafts].find((draft) => draft.id === id && draft.field === field);
}

/** Bring the list of failed drafts up to date. One that now needs the user gets a tab, and a notice if it is not open. */
function noteFailure(draft: Draft) {
  const failure = draft.failure.get();
  if (!failure && !failedDrafts.get().includes(draft)) return;
  if (!failure) announced.delete(draft);
  failedDrafts.set([...drafts].filter((each) => each.failure.get()));
  if (!failure || draft.id === itemIdInUrl(currentUrl.get())) return;
  if (failure.kind === "error" && draft.isKept.get()) return;
  if (announced.has(draft)) return;
  announced.add(draft);
  addTab(draft.id);
  const name = failure.kind === "conflict" ? `“${displayName(failure.theirs)}”` : "another item";
  notifyError(`Your edit of ${name} is not saved. Open its marked tab to settle that.`);
}

/** Try again after each failure that the user has no say in. */
function retryFailedSaves() {
  for (const draft of failedDrafts.get()) {
    if (draft.failure.get()?.kind === "error") draft.timer.saveAfterPause();
  }
}

/** Write all unsaved text to localStorage. */
function keepAll() {
  for (const draft of drafts) {
    draft.keep();
  }
}

/** Have the browser ask before the page is left, if localStorage has no room for some unsaved text. */
function askIfTextWouldBeLost(event: BeforeUnloadEvent) {
  keepAll();
  if ([...drafts].some((draft) => !draft.isKept.get())) event.preventDefault();
}

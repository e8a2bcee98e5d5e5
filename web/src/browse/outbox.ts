/** What was entered in the add box and has not yet reached the server. It outlasts a reload. */

import { online } from "../api/changeFeed";
import { randomId } from "../state/randomId";
import { PersistentStore, Store } from "../state/store";
import { addSources, type Progress, sourcesFromText, type Tags } from "./addSources";

/** How long to wait before trying again, if the server was away too briefly for the change feed to notice. */
const RETRY_DELAY_MS = 5000;
/** Each entry is saved under a name of its own, so that two of the browser's tabs do not overwrite each other's. */
const NAME_PREFIX = "outbox/";

/** A text to add. One that the server has refused waits for the user. */
export type Entry = {
  id: string;
  text: string;
  tags: Tags;
  /** The id that it gets if it is a note. It is long, as an item that has it already is taken for this note. */
  noteId: string;
  isRefused: boolean;
};

/** What is typed in the add box. */
export const textToAdd = new PersistentStore("adding", "");
/** The texts that are still to be added, oldest first. */
export const outbox = new Store(savedEntries());
/** What is being added, by the id of its entry or batch of files. */
export const progressById = new Store(new Map<string, Progress>());

/** The ids of the entries for which the browser's storage had no room. */
const unkeptIds = new Set<string>();

/** Take the text out of the box, so that the next can be typed, and send it. */
export function submitText(tags: Tags) {
  const text = textToAdd.get().trim();
  if (!text) return;
  const noteId = `note-${randomId()}${randomId()}`;
  const entry = { id: `${Date.now()}-${randomId()}`, text, tags, noteId, isRefused: false };
  save(entry.id, entry);
  textToAdd.set("");
  if (online.get()) send(entry, { opensFirst: true });
}

/** Send the waiting texts now, and whenever the server is back. It returns a function that stops this. */
export function keepSending(): () => void {
  sendWaiting();
  const timer = setInterval(sendWaiting, RETRY_DELAY_MS);
  const unsubscribe = online.subscribe(sendWaiting);
  addEventListener("storage", forgetUnwanted);
  return () => {
    removeEventListener("storage", forgetUnwanted);
    clearInterval(timer);
    unsubscribe();
  };
}

/** Move a text from the outbox back to the box, below anything that is typed there. */
export function takeBack(entry: Entry) {
  textToAdd.set([textToAdd.get(), entry.text].filter(Boolean).join("\n"));
  discard(entry);
}

/** Take a text out of the outbox. */
export function discard(entry: Entry) {
  save(entry.id, null);
}

/** Say how far some work has come, or with null, that it has ended. */
export function setProgress(id: string, progress: Progress | null) {
  const all = new Map(progressById.get());
  all.delete(id);
  if (progress) all.set(id, progress);
  progressById.set(all);
}

/** Put an entry in the outbox and in the browser's storage, or with null take it out of both. */
function save(id: string, entry: Entry | null) {
  const saved = savedEntry(id);
  saved.set(entry);
  if (!saved.isKept) unkeptIds.add(id);
  const others = outbox.get().filter((other) => other.id !== id);
  outbox.set(oldestFirst(entry ? [...others, entry] : others));
}

/** Return the place of an entry in the browser's storage, which is read afresh. */
function savedEntry(id: string): PersistentStore<Entry | null> {
  return new PersistentStore<Entry | null>(NAME_PREFIX + id, null);
}

/** Return false if an entry has been sent, taken back or discarded, perhaps in another of the browser's tabs. */
function isStillWanted(entry: Entry): boolean {
  return unkeptIds.has(entry.id) || savedEntry(entry.id).get() !== null;
}

/** Take off the list what another of the browser's tabs has dealt with. */
function forgetUnwanted() {
  const wanted = outbox.get().filter(isStillWanted);
  if (wanted.length < outbox.get().length) outbox.set(wanted);
}

/** Return the entries that earlier visits left unsent. */
function savedEntries(): Entry[] {
  const entries = PersistentStore.withPrefix<Entry>(NAME_PREFIX).map((store) => store.get());
  return oldestFirst(entries.filter((entry) => entry !== null));
}

/** Return entries in the order in which they were typed. An id starts with that time. */
function oldestFirst(entries: Entry[]): Entry[] {
  return entries.toSorted((one, other) => one.id.localeCompare(other.id));
}

/** Send each text that is neither refused nor on its way. A slow page does not hold up a note that comes after it. */
function sendWaiting() {
  forgetUnwanted();
  if (!online.get()) return;
  for (const entry of outbox.get()) {
    if (!entry.isRefused && !progressById.get().has(entry.id)) send(entry, { opensFirst: false });
  }
}

/**
 * Send a text, and keep whatever of it was not added.
 *
 * Sending twice makes no second item: a note's id is chosen beforehand, and a page's is made from its address.
 */
async function send(entry: Entry, { opensFirst }: { opensFirst: boolean }) {
  const sources = sourcesFromText(entry.text, entry.tags, entry.noteId);
  const left = await addSources(sources, { onProgress: (progress) => setProgress(entry.id, progress), opensFirst });
  const rest = {
    ...entry,
    text: left.map((outcome) => outcome.source.text).join("\n"),
    isRefused: !left.some((outcome) => outcome.isWaiting),
  };
  if (left.length === 0 || !isStillWanted(entry)) {
    discard(entry);
  } else if (rest.isRefused && !textToAdd.get()) {
    takeBack(rest);
  } else {
    save(entry.id, rest);
  }
  setProgress(entry.id, null);
}

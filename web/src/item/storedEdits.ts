/** Unsaved text as it is kept in localStorage, so that it outlasts its browser tab. */

import { oneReplacement, type Replacement, replaced } from "../format/differences";
import { randomId } from "../state/randomId";
import { savedNames } from "../state/storage";
import { PersistentStore } from "../state/store";
import { BROWSER_TAB_ID, whenTabHasClosed } from "./browserTabs";

/** The texts of an item that can be edited. */
export type TextField = "title" | "content" | "notes";

/** What some typing started from. */
export type Origin = {
  /** The saved text. */
  base: string;
  /** A text that was sent to the server, which may have saved it though no reply came. */
  sent?: string;
  /** Set if saving the text makes the note, which then gets this title. */
  newTitle?: string;
  /** The item's title and project, which a new note takes over if the item is deleted. */
  title?: string;
  project?: string;
};

/** An unsaved text of an item. */
export type Edit = Origin & { id: string; part: TextField; text: string };

/** An edit that has its texts as changes of its base, so that a long note takes up room only once. */
type PackedEdit = Omit<Edit, "text" | "sent"> & { text: Replacement | string; sent?: Replacement };

const STORE_PREFIX = "draft.";

/** A place in localStorage for one edit. Each browser tab has its own, so that none overwrites another's text. */
export class EditSlot {
  #store: PersistentStore<PackedEdit | null>;

  constructor(store = new PersistentStore<PackedEdit | null>(`${STORE_PREFIX}${BROWSER_TAB_ID}.${randomId()}`, null)) {
    this.#store = store;
  }

  /** Return the edit, or null if there is none. */
  read(): Edit | null {
    const packed = this.#store.get();
    if (!packed) return null;
    const text = typeof packed.text === "string" ? packed.text : replaced(packed.base, packed.text);
    return { ...packed, text, sent: packed.sent && replaced(packed.base, packed.sent) };
  }

  /** Keep an edit, and return whether there was room for it. */
  write(edit: Edit): boolean {
    const sent = edit.sent === undefined ? undefined : oneReplacement(edit.base, edit.sent);
    this.#store.set({ ...edit, text: oneReplacement(edit.base, edit.text), sent });
    return this.#store.isKept;
  }

  /** Remove the edit. */
  clear() {
    this.#store.set(null);
  }
}

/** Hand over the edits that other browser tabs have left unsaved, each once its tab has closed. */
export function takeLeftEdits(take: (slot: EditSlot) => void) {
  const tabIds = new Set(savedNames(STORE_PREFIX).map((name) => name.split(".")[1] ?? ""));
  for (const tabId of tabIds) {
    whenTabHasClosed(tabId, () => {
      for (const store of PersistentStore.withPrefix<PackedEdit>(`${STORE_PREFIX}${tabId}.`)) {
        take(new EditSlot(store));
      }
    });
  }
}

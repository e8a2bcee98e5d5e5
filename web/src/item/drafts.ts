/** Drafts: text that has been typed and not yet saved. It stays in localStorage until the server has it. */

import { cacheReply, itemInReply } from "../api/cache";
import { online } from "../api/changeFeed";
import { callOperation, hasStatus, STATUS } from "../api/client";
import type { Item } from "../api/types";
import { displayName } from "../format/text";
import { currentUrl } from "../navigation/router";
import { itemIdInUrl } from "../navigation/urls";
import { errorMessage, notifyError } from "../state/notices";
import { randomId } from "../state/randomId";
import { PersistentStore, Store } from "../state/store";

/** The texts of an item that can be edited. */
export type TextField = "title" | "content" | "notes";

/** An unsaved text, as it is kept in localStorage. */
export type Edit = {
  id: string;
  part: TextField;
  text: string;
  /** The saved text that the typing started from. */
  base: string;
  /** Set if saving the text makes the note, which then gets this title. */
  newTitle?: string;
};

/** Why a draft could not be saved. In a conflict, someone else has changed the same text. */
export type SaveFailure = { isConflict: boolean; message: string };

const AUTOSAVE_DELAY_MS = 800;
const STORE_PREFIX = "draft.";
/** Each browser tab has its own keys, so that none overwrites or clears another's text. */
const BROWSER_TAB_ID = randomId();

const draftsByName = new Map<string, Draft>();
/** The saves that are under way or waiting. They run one at a time, as each gives its item a new version. */
let saveQueue = Promise.resolve();

/** What has been typed in one text of one item, and the saving of it. */
export class Draft {
  /** The unsaved text, or null if all is saved. */
  readonly edit: PersistentStore<Edit | null>;
  /** Why the last save failed, or null. */
  readonly failure = new Store<SaveFailure | null>(null);
  #field: TextField;
  #timer = 0;
  /** What earlier visits left unsaved, which is taken up one edit at a time. */
  #leftovers: PersistentStore<Edit | null>[] = [];

  private constructor(name: string, field: TextField) {
    this.edit = new PersistentStore<Edit | null>(name, null);
    this.#field = field;
    online.subscribe(() => this.#retryFailedSave());
  }

  /** Return the draft of one text of an item. It is the same object every time. */
  static of(id: string, field: TextField): Draft {
    const name = `${STORE_PREFIX}${BROWSER_TAB_ID}.${field}.${id}`;
    const draft = draftsByName.get(name) ?? new Draft(name, field);
    draftsByName.set(name, draft);
    return draft;
  }

  /** Start saving whatever earlier visits left unsaved. */
  static resumeAll() {
    for (const leftover of PersistentStore.withPrefix<Edit>(STORE_PREFIX)) {
      const edit = leftover.get();
      if (edit) Draft.of(edit.id, edit.part).#leftovers.push(leftover);
    }
    for (const draft of draftsByName.values()) {
      draft.discard();
    }
  }

  /**
   * Save every draft that has not failed, and resolve when that is done.
   *
   * Call it before asking for work that reads or changes items, which would miss the last keys and conflict with them.
   */
  static saveAll(): Promise<void> {
    for (const draft of draftsByName.values()) {
      if (draft.edit.get() && !draft.failure.get()) draft.save();
    }
    return saveQueue;
  }

  /** Record what has been typed, and save it after a pause. */
  setText(item: Item, text: string) {
    const base = this.edit.get()?.base ?? item[this.#field];
    this.#record(item, text, base);
  }

  /** End a conflict by saving a text over the one that the item now has. */
  resolveConflict(item: Item, text: string) {
    this.failure.set(null);
    this.#record(item, text, item[this.#field]);
    this.save();
  }

  /** Save the text as soon as the earlier saves have ended. */
  save() {
    clearTimeout(this.#timer);
    saveQueue = saveQueue.then(() => this.#trySave());
  }

  /** Drop the text, and go on to any that an earlier visit left. */
  discard() {
    const leftover = this.#leftovers.shift();
    this.edit.set(leftover?.get() ?? null);
    this.failure.set(null);
    if (!leftover) return;
    leftover.set(null);
    this.#saveAfterPause();
  }

  /**
   * Keep a text and plan its saving.
   *
   * A title waits for `save`: half of one could take over the links to another name.
   */
  #record(item: Item, text: string, base: string) {
    const newTitle = item.state === "stub" ? item.title : undefined;
    this.edit.set({ id: item.id, part: this.#field, text, base, newTitle });
    if (this.#field !== "title") this.#saveAfterPause();
  }

  /** Save after a pause, which starts over at each call. */
  #saveAfterPause() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), AUTOSAVE_DELAY_MS);
  }

  /** Try again after a failure, unless it was a conflict, which only the user can settle. */
  #retryFailedSave() {
    const failure = this.failure.get();
    if (this.edit.get() && failure && !failure.isConflict) this.#saveAfterPause();
  }

  /** Save the text, and record any failure. If another write came between the read and the write, try again. */
  async #trySave() {
    const edit = this.edit.get();
    if (!edit) return;
    try {
      await this.#write(edit);
    } catch (error) {
      if (hasStatus(error, STATUS.conflict)) {
        this.#saveAfterPause();
      } else {
        this.failure.set({ isConflict: false, message: errorMessage(error) });
      }
    }
  }

  /** Write an edit to its item, or make a note of it. A newer version is no conflict unless this very text differs. */
  async #write(edit: Edit) {
    const item = await fetchWrittenItem(edit.id);
    const text = edit.part === "title" ? edit.text.trim() : edit.text;
    if (item) {
      const theirText = item[edit.part];
      if (theirText !== edit.base && theirText !== text) {
        await this.#reportConflict(edit.id, item);
        return;
      }
      await updateItem(edit, item, text);
    } else if (edit.newTitle === undefined) {
      throw new Error("This item has been deleted. Copy your text to keep it.");
    } else if (text.trim()) {
      await createNote(edit, text);
    } else {
      // Blank text makes no note.
      if (this.edit.get()?.text === edit.text) this.discard();
      return;
    }
    this.#finishSave(edit, text);
  }

  /** Record a conflict and show the other version. If the item is not open, a notice tells of it once. */
  async #reportConflict(id: string, theirs: Item) {
    const isAlreadyKnown = this.failure.get()?.isConflict;
    const isOpen = id === itemIdInUrl(currentUrl.get());
    if (!isAlreadyKnown && !isOpen) {
      notifyError(`Your edit of “${displayName(theirs)}” conflicts with another. Open it to choose.`);
    }
    this.failure.set({ isConflict: true, message: `${theirs.author} changed this while you were typing.` });
    await cacheReply("get", { id }, theirs);
  }

  /** Drop an edit that has been saved. If more has been typed since, that now starts from the saved text. */
  #finishSave(saved: Edit, savedText: string) {
    const latest = this.edit.get();
    if (!latest || latest.text === saved.text) {
      this.discard();
      return;
    }
    this.edit.set({ ...latest, base: savedText, newTitle: undefined });
    this.failure.set(null);
  }
}

/** Return an item as the server now has it, or null if it is absent or only a stub. */
async function fetchWrittenItem(id: string): Promise<Item | null> {
  const item = itemInReply(await callOperation("get", { id }));
  if (!item || item.state === "stub") return null;
  return item;
}

/** Save a text as an item's next version, and show it. The request fails if the item has changed since it was read. */
async function updateItem({ id, part }: Edit, item: Item, text: string) {
  const { version } = await callOperation("put", { id, [part]: text, if_version: item.version });
  await cacheReply("get", { id }, { ...item, [part]: text, version });
}

/** Make a note with a text, and show it. The request fails if the note has been made meanwhile. */
async function createNote({ id, part, newTitle }: Edit, text: string) {
  await callOperation("put", { id, title: newTitle, [part]: text, if_version: 0 });
  const note = await callOperation("get", { id });
  await cacheReply("get", { id }, note);
}

/** A draft: one text of one item as the user has it, and the saving of it. */

import { hasStatus, STATUS } from "../api/client";
import type { Item } from "../api/types";
import { TextBuffer, withPlainLineBreaks } from "../editor/TextBuffer";
import { replaced } from "../format/differences";
import { errorMessage } from "../state/notices";
import { Store } from "../state/store";
import { createNote, fetchWrittenItem, updateItem } from "./autosaving";
import { baseAfterMerge, type Choice, chosenText, type Merge, mergeText, mergeTitle } from "./merging";
import { EditSlot, type TextField } from "./storedEdits";

/** Someone else's change of the very words that the user has changed. */
export type Conflict = { kind: "conflict"; theirs: Item; merge: Merge };

/** Why a draft could not be saved. */
export type SaveFailure = Conflict | { kind: "deleted" } | { kind: "error"; message: string };

const AUTOSAVE_DELAY_MS = 800;
/** Typing without a pause is saved this often. */
const LONGEST_UNSAVED_MS = 10_000;
const RETRY_DELAY_MS = 15_000;

/** The saves that are under way or waiting. They run one at a time, as each gives its item a new version number. */
let saveQueue = Promise.resolve();

/** What has been typed in one text of one item. It is saved after a pause, merged with what others have saved. */
export class Draft {
  /** The item's id, which changes if its file is renamed. */
  id: string;
  readonly field: TextField;
  readonly buffer = new TextBuffer();
  readonly isUnsaved = new Store(false);
  /** Why the last save failed, or null. */
  readonly failure = new Store<SaveFailure | null>(null);
  /** False if localStorage had no room for the unsaved text. */
  readonly isKept = new Store(true);
  /** These three are as in an `Edit`. */
  #base = "";
  #sent: string | undefined;
  #newTitle: string | undefined;
  /** The newest state of the item that the text has been brought up to. */
  #seen: Item | undefined;
  #slot = new EditSlot();
  /** What other browser tabs left unsaved, which is taken up one edit at a time. */
  #leftovers: EditSlot[] = [];
  #pauseTimer = 0;
  #deadlineTimer = 0;
  #isSaving = false;

  constructor(id: string, field: TextField) {
    this.id = id;
    this.field = field;
    this.buffer.edits.subscribe(() => this.#noteEdit());
  }

  /** Show the item's saved text, unless something is unsaved: the two are merged when that is saved. */
  receive(item: Item) {
    const isOlder = this.#seen && item.created === this.#seen.created && item.version < this.#seen.version;
    if (this.isUnsaved.get() || isOlder) return;
    this.#seen = item;
    this.#base = withPlainLineBreaks(item[this.field]);
    this.#newTitle = item.state === "stub" ? item.title : undefined;
    this.buffer.replace(this.#base);
  }

  /** Save the text as soon as the earlier saves have ended, and resolve when that is done. */
  save(): Promise<void> {
    clearTimeout(this.#pauseTimer);
    clearTimeout(this.#deadlineTimer);
    this.#deadlineTimer = 0;
    if (this.#isSaving) this.keep(); // the server may be slow for a long while
    saveQueue = saveQueue.then(() => this.#trySave());
    return saveQueue;
  }

  /** Save after a pause, which starts over at each call. */
  saveAfterPause(delayMs = AUTOSAVE_DELAY_MS) {
    clearTimeout(this.#pauseTimer);
    this.#pauseTimer = setTimeout(() => this.save(), delayMs);
  }

  /** Write any unsaved text to localStorage. That takes time for a long note, so it is not done at each key. */
  keep() {
    if (!this.isUnsaved.get()) return;
    const texts = { text: this.buffer.text(), base: this.#base, sent: this.#sent };
    this.isKept.set(this.#slot.write({ id: this.id, part: this.field, newTitle: this.#newTitle, ...texts }));
  }

  /** Settle the first overlap of a conflict, as an edit that can be undone. After the last, save. */
  settle(choice: Choice) {
    const conflict = this.failure.get();
    if (conflict?.kind !== "conflict") return;
    const { text, overlaps } = this.#mergeWith(conflict.theirs);
    const [overlap, ...others] = overlaps;
    if (overlap) {
      const to = overlap.offset + overlap.mine.length;
      this.buffer.edit(replaced(text, { from: overlap.offset, to, insert: chosenText(overlap, choice) }));
      this.#base = baseAfterMerge(withPlainLineBreaks(conflict.theirs[this.field]), others);
    }
    const merge = this.#mergeWith(conflict.theirs);
    this.failure.set(merge.overlaps.length > 0 ? { ...conflict, merge } : null);
    this.save();
  }

  /** Take on an edit that was left unsaved elsewhere, once nothing is unsaved here. */
  adopt(slot: EditSlot) {
    this.#leftovers.push(slot);
    if (!this.isUnsaved.get()) this.#takeUpLeftover();
  }

  /** Pass whatever is unsaved to another draft of the same text. */
  handOver(heir: Draft) {
    this.keep();
    for (const slot of [this.#slot, ...this.#leftovers.splice(0)]) {
      heir.adopt(slot);
    }
    this.#slot = new EditSlot();
    this.discard();
  }

  /** Count nothing as unsaved any more, and go on to any edit that was left elsewhere. */
  discard() {
    this.#sent = undefined;
    this.#slot.clear();
    this.isKept.set(true);
    this.failure.set(null);
    this.isUnsaved.set(false);
    this.#takeUpLeftover();
  }

  /** Make the next edit that was left elsewhere this draft's own, and save it. */
  #takeUpLeftover() {
    const slot = this.#leftovers.shift();
    const edit = slot?.read();
    if (!slot || !edit) return;
    this.#base = withPlainLineBreaks(edit.base);
    this.#sent = edit.sent;
    this.#newTitle = edit.newTitle;
    this.buffer.replace(edit.text);
    this.isUnsaved.set(true);
    slot.clear();
    this.keep();
    this.save();
  }

  /** Plan the saving of what was just typed. A title waits for `save`: half of one could take over another's links. */
  #noteEdit() {
    if (!this.isUnsaved.get()) this.isUnsaved.set(true);
    if (this.field === "title") {
      this.keep();
      return;
    }
    this.saveAfterPause();
    this.#deadlineTimer ||= setTimeout(() => this.save(), LONGEST_UNSAVED_MS);
  }

  /** Save the text, and record any failure. If another write came between the read and the write, try again. */
  async #trySave() {
    if (!this.isUnsaved.get()) return;
    this.#isSaving = true;
    try {
      const item = await fetchWrittenItem(this.id);
      if (this.isUnsaved.get()) await this.#write(item);
    } catch (error) {
      const wasOvertaken = hasStatus(error, STATUS.conflict);
      if (!wasOvertaken) this.#fail({ kind: "error", message: errorMessage(error) });
      this.saveAfterPause(wasOvertaken ? AUTOSAVE_DELAY_MS : RETRY_DELAY_MS);
    }
    this.#isSaving = false;
  }

  /** Merge the text with the item's and write it, or make a note of it if there is no item yet. */
  async #write(item: Item | null) {
    if (!item && this.#newTitle === undefined) return this.#fail({ kind: "deleted" });
    if (item) {
      const merge = this.#mergeWith(item);
      if (merge.overlaps.length > 0) return this.#fail({ kind: "conflict", theirs: item, merge });
    }
    const typed = this.buffer.text();
    const text = this.field === "title" ? typed.trim() : typed;
    if (!item && !text.trim()) return this.discard(); // blank text makes no note

    this.#sent = text;
    this.keep();
    if (item) {
      this.#seen = await updateItem(item, this.field, text);
    } else {
      await createNote(this.id, this.#newTitle ?? "", this.field, text);
    }
    this.#base = text;
    this.#sent = undefined;
    this.#newTitle = undefined;
    this.failure.set(null);
    if (this.buffer.text() === typed) this.discard();
  }

  /** Bring what others have saved into the text, but for the overlaps. It takes no time in which a key could come. */
  #mergeWith(item: Item): Merge {
    const theirs = withPlainLineBreaks(item[this.field]);
    const mergeSides = this.field === "title" ? mergeTitle : mergeText;
    if (this.#sent !== undefined) {
      const wasSaved = mergeSides({ base: this.#base, mine: this.#sent, theirs }).text === theirs;
      if (wasSaved) this.#base = this.#sent;
      this.#sent = undefined;
    }
    const merge = mergeSides({ base: this.#base, mine: this.buffer.text(), theirs });
    this.#base = baseAfterMerge(theirs, merge.overlaps);
    this.buffer.replace(merge.text);
    return merge;
  }

  /** Keep the text in the browser, and say why the server does not have it. */
  #fail(failure: SaveFailure) {
    this.keep();
    this.failure.set(failure);
  }
}

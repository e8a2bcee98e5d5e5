/** A draft: one text of one item as the user has it, and the saving of it. */

import { hasStatus, STATUS } from "../api/client";
import type { Item } from "../api/types";
import { TextBuffer, withPlainLineBreaks } from "../editor/TextBuffer";
import { replaced } from "../format/differences";
import { tagValues } from "../format/tags";
import { errorMessage } from "../state/notices";
import { Store } from "../state/store";
import { createNote, fetchWrittenItem, isRefusal, queueSave, updateItem } from "./autosaving";
import { baseAfterMerge, type Choice, chosenText, type Merge, mergeText, mergeTitle } from "./merging";
import { SaveTimer } from "./SaveTimer";
import { type Edit, EditSlot, type Origin, type TextField } from "./storedEdits";

/** Someone else's change of the very words that the user has changed. */
export type Conflict = { kind: "conflict"; theirs: Item; merge: Merge };

/** Why a draft could not be saved. An `error` may pass, so the save is tried again. One that is `refused` is not. */
export type SaveFailure = Conflict | { kind: "deleted" } | { kind: "error" | "refused"; message: string };

const RETRY_DELAY_MS = 15_000;
/** How often a save starts over at once when another write has come between its read and its write. */
const MAX_FRESH_STARTS = 3;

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
  readonly timer = new SaveTimer(() => this.save());
  /** What the typing started from. */
  origin: Origin = { base: "" };
  /** The newest state of the item that the text has been brought up to. */
  #seen: Item | undefined;
  #slot = new EditSlot();
  /** The latest save, until it has ended. */
  #saving: Promise<boolean> | undefined;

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
    this.origin = originIn(item, withPlainLineBreaks(item[this.field]));
    this.buffer.replace(this.origin.base);
  }

  /** Save the text once the item's earlier saves have ended. It resolves to whether the server then has it. */
  async save(): Promise<boolean> {
    this.timer.cancel();
    if (this.#saving) this.keep(); // the server may be slow for a long while
    const earlier = this.#saving; // after a rename, it is in the queue of the old id
    const saving = queueSave(this.id, async () => {
      await earlier;
      return this.#trySave(MAX_FRESH_STARTS);
    });
    this.#saving = saving;
    const isSaved = await saving;
    if (this.#saving === saving) this.#saving = undefined;
    return isSaved;
  }

  /** Write any unsaved text to localStorage. That takes time for a long note, so it is not done at each key. */
  keep() {
    if (!this.isUnsaved.get()) return;
    this.isKept.set(this.#slot.write({ ...this.origin, id: this.id, part: this.field, text: this.buffer.text() }));
  }

  /** Settle the first overlap of a conflict, as an edit that can be undone. After the last, save. */
  settle(choice: Choice) {
    const conflict = this.failure.get();
    if (conflict?.kind !== "conflict") return;
    // More may have been typed since the conflict was found.
    const { text, overlaps } = this.#bringUpTo(conflict.theirs);
    const [overlap, ...others] = overlaps;
    if (overlap) {
      const to = overlap.offset + overlap.mine.length;
      this.buffer.edit(replaced(text, { from: overlap.offset, to, insert: chosenText(overlap, choice) }));
      this.origin.base = baseAfterMerge(withPlainLineBreaks(conflict.theirs[this.field]), others);
    }
    const remaining = this.#bringUpTo(conflict.theirs);
    this.failure.set(remaining.overlaps.length > 0 ? { ...conflict, merge: remaining } : null);
    this.save();
  }

  /** Make an edit that was left unsaved elsewhere this draft's own, and save it. Nothing may be unsaved here. */
  resume({ id: _id, part: _part, text, ...origin }: Edit) {
    this.origin = { ...origin, base: withPlainLineBreaks(origin.base) };
    this.buffer.replace(text);
    this.isUnsaved.set(true);
    this.keep();
    this.save();
  }

  /** Give up whatever is unsaved, and return the slot that keeps it. */
  release(): EditSlot {
    this.keep();
    const slot = this.#slot;
    this.#slot = new EditSlot();
    this.discard();
    return slot;
  }

  /** Count nothing as unsaved any more. */
  discard() {
    this.origin.sent = undefined;
    this.#slot.clear();
    this.isKept.set(true);
    this.failure.set(null);
    this.isUnsaved.set(false);
  }

  /** Plan the saving of what was just typed. A title waits for `save`: half of one could take over another's links. */
  #noteEdit() {
    if (!this.isUnsaved.get()) this.isUnsaved.set(true);
    if (this.field === "title") {
      this.keep();
    } else {
      this.timer.noteKey();
    }
  }

  /** Save the text, record any failure, and return whether there was none. */
  async #trySave(freshStarts: number): Promise<boolean> {
    if (!this.isUnsaved.get()) return true;
    try {
      const item = await fetchWrittenItem(this.id);
      if (this.isUnsaved.get()) await this.#write(item);
    } catch (error) {
      const wasOvertaken = hasStatus(error, STATUS.conflict) || hasStatus(error, STATUS.notFound);
      if (wasOvertaken && freshStarts > 0) return this.#trySave(freshStarts - 1);
      const kind = isRefusal(error) ? "refused" : "error";
      this.#fail({ kind, message: errorMessage(error) });
      if (kind === "error") this.timer.saveAfterPause(RETRY_DELAY_MS);
    }
    return !this.failure.get();
  }

  /** Merge the text with the item's and write it, or make a note of it if there is no item yet. */
  async #write(item: Item | null) {
    const { newTitle } = this.origin;
    if (!item && newTitle === undefined) return this.#fail({ kind: "deleted" });
    if (item) {
      const merge = this.#bringUpTo(item);
      if (merge.overlaps.length > 0) return this.#fail({ kind: "conflict", theirs: item, merge });
    }
    const typed = this.buffer.text();
    const text = this.field === "title" ? typed.trim() : typed;
    if (!item && !text.trim()) return this.discard(); // blank text makes no note

    this.origin.sent = text;
    this.keep();
    if (item) {
      this.#seen = await updateItem(item, this.field, text);
    } else {
      this.#seen = await createNote(this.id, newTitle ?? "", this.field, text);
    }
    this.origin = this.#seen ? originIn(this.#seen, text) : { base: text };
    this.failure.set(null);
    if (this.buffer.text() === typed) this.discard();
  }

  /**
   * Change the text and its origin to take in what others have saved, but for the overlaps, and return the merge.
   *
   * It takes no time in which a key could come.
   */
  #bringUpTo(item: Item): Merge {
    const theirs = withPlainLineBreaks(item[this.field]);
    const mergeSides = this.field === "title" ? mergeTitle : mergeText;
    const { base, sent } = this.origin;
    const wasSentSaved = sent !== undefined && mergeSides({ base, mine: sent, theirs }).text === theirs;
    const merge = mergeSides({ base: wasSentSaved ? sent : base, mine: this.buffer.text(), theirs });
    this.origin = originIn(item, baseAfterMerge(theirs, merge.overlaps));
    this.buffer.replace(merge.text);
    return merge;
  }

  /** Keep the text in the browser, and say why the server does not have it. */
  #fail(failure: SaveFailure) {
    if (!this.isUnsaved.get()) return; // it was discarded meanwhile
    this.keep();
    this.failure.set(failure);
  }
}

/** Return the origin of typing that starts from a text of an item. */
function originIn(item: Item, base: string): Origin {
  const [project] = tagValues(item.tags, "project");
  const newTitle = item.state === "stub" ? item.title : undefined;
  return { base, newTitle, title: item.title, project };
}

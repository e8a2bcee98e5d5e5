/** When to save what is being typed. */

const AUTOSAVE_DELAY_MS = 800;
/** Typing without a pause is saved this often. */
const LONGEST_UNSAVED_MS = 10_000;

/** Calls for a save after a pause in the typing, and now and then if there is none. */
export class SaveTimer {
  #save: () => void;
  #pause = 0;
  #deadline = 0;

  constructor(save: () => void) {
    this.#save = save;
  }

  /** Plan the saving of a key that was just pressed. */
  noteKey() {
    this.saveAfterPause();
    this.#deadline ||= setTimeout(this.#save, LONGEST_UNSAVED_MS);
  }

  /** Save after a pause, which starts over at each call. */
  saveAfterPause(delayMs = AUTOSAVE_DELAY_MS) {
    clearTimeout(this.#pause);
    this.#pause = setTimeout(this.#save, delayMs);
  }

  /** Drop the planned saves. */
  cancel() {
    clearTimeout(this.#pause);
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }
}

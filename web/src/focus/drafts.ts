/** Text that has been typed and not yet saved. It stays in localStorage until the server has it. */

import { call, Failure, type Item, show } from "../api";
import { online } from "../live";
import { messageOf, tell } from "../notices";
import { focusedId, route } from "../router";
import { randomName, Shared, Stored } from "../stored";
import { nameOf } from "../words";

export type Part = "title" | "content" | "notes";
/** `base` is the saved text that the typing started from. `newTitle` is set if saving it makes the note. */
type Typed = { id: string; part: Part; text: string; base: string; newTitle?: string };
export type Trouble = { conflict: boolean; message: string };

const PAUSE = 800;
/** Each browser tab has its own keys, so that none overwrites or clears another's text. */
const TAB = randomName();
const drafts = new Map<string, Draft>();
/** One save at a time, as each gives its item a new version. */
let saves = Promise.resolve();

export class Draft {
  typed: Stored<Typed | null>;
  trouble = new Shared<Trouble | null>(null);
  #timer = 0;
  /** What earlier visits left unsaved, taken up one at a time. */
  #left: Stored<Typed | null>[] = [];

  private constructor(name: string) {
    this.typed = new Stored<Typed | null>(name, null);
    online.subscribe(() => this.typed.get() && this.trouble.get()?.conflict === false && this.#schedule());
  }

  static of(id: string, part: Part) {
    const name = `draft.${TAB}.${part}.${id}`;
    const draft = drafts.get(name) ?? new Draft(name);
    drafts.set(name, draft);
    return draft;
  }

  /** Save whatever earlier visits left unsaved. */
  static resume() {
    for (const stored of Stored.all<Typed>("draft.")) {
      const typed = stored.get();
      if (typed) Draft.of(typed.id, typed.part).#left.push(stored);
    }
    for (const draft of drafts.values()) draft.discard();
  }

  /** Before asking for work that reads or changes items, which would miss the last keys and conflict with them. */
  static saveAll() {
    for (const draft of drafts.values()) if (draft.typed.get() && !draft.trouble.get()) draft.save();
    return saves;
  }

  /** A title waits for `save`: half of one could take over the links to another name. */
  type(item: Item, part: Part, text: string, base = this.typed.get()?.base ?? item[part]) {
    this.typed.set({ id: item.id, part, text, base, newTitle: item.state === "stub" ? item.title : undefined });
    if (part !== "title") this.#schedule();
  }

  save() {
    clearTimeout(this.#timer);
    saves = saves.then(() => this.#save());
  }

  /** Drop the text, and go on to any that an earlier visit left. */
  discard() {
    const next = this.#left.shift();
    this.typed.set(next?.get() ?? null);
    this.trouble.set(null);
    next?.set(null);
    if (next) this.#schedule();
  }

  #schedule() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), PAUSE);
  }

  async #save() {
    const typed = this.typed.get();
    try {
      if (typed) await this.#write(typed);
    } catch (error) {
      if (error instanceof Failure && error.status === 409) this.#schedule();
      else this.trouble.set({ conflict: false, message: messageOf(error) });
    }
  }

  /** A newer version is no conflict unless this very text differs in it. */
  async #write({ id, part, text, base, newTitle }: Typed) {
    const found = await call("get", { id });
    const item = "id" in found && found.state !== "stub" ? (found as Item) : null;
    if (!item && newTitle === undefined) throw new Error("This item has been deleted. Copy your text to keep it.");
    const kept = part === "title" ? text.trim() : text;
    if (item && item[part] !== base && item[part] !== kept) {
      if (!this.trouble.get()?.conflict && id !== focusedId(route.get()))
        tell(`Your edit of “${nameOf(item)}” conflicts with another. Open it to choose.`, true);
      this.trouble.set({ conflict: true, message: `${item.author} changed this while you were typing.` });
      return show("get", { id }, item);
    }
    if (item) {
      const { version } = await call("put", { id, [part]: kept, if_version: item.version });
      await show("get", { id }, { ...item, [part]: kept, version });
    } else {
      if (!kept.trim()) return this.typed.get()?.text === text && this.discard();
      await call("put", { id, title: newTitle, [part]: kept, if_version: 0 });
      await show("get", { id }, await call("get", { id }));
    }
    const since = this.typed.get();
    if (!since || since.text === text) return this.discard();
    this.typed.set({ ...since, base: kept, newTitle: undefined });
    this.trouble.set(null);
  }
}

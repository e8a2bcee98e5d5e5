/** Text that has been typed and not yet saved. It stays in localStorage until the server has it. */

import { notifyManager } from "@tanstack/react-query";
import { call, Failure, type Item, queries } from "../api";
import { online } from "../live";
import { messageOf } from "../notices";
import { Shared, Stored } from "../stored";

export type Part = "content" | "notes";
/** `base` is the saved text that the typing started from. */
type Typed = { id: string; part: Part; text: string; base: string };
export type Trouble = { conflict: boolean; message: string };

const PAUSE = 800;
const drafts = new Map<string, Draft>();

export class Draft {
  typed: Stored<Typed | null>;
  trouble = new Shared<Trouble | null>(null);
  #timer = 0;
  #saving = false;

  private constructor(name: string) {
    this.typed = new Stored<Typed | null>(name, null);
    online.subscribe(() => this.typed.get() && this.trouble.get()?.conflict === false && this.#schedule());
    if (this.typed.get()) this.#schedule();
  }

  static of(id: string, part: Part) {
    const name = `draft.${part}.${id}`;
    const draft = drafts.get(name) ?? new Draft(name);
    drafts.set(name, draft);
    return draft;
  }

  /** Save whatever an earlier visit left unsaved. */
  static resume() {
    for (const key of Object.keys(localStorage)) {
      const [, part, id] = /^lorewell\.draft\.(content|notes)\.(.+)/s.exec(key) ?? [];
      if (id) Draft.of(id, part as Part);
    }
  }

  type(item: Item, part: Part, text: string, base = this.typed.get()?.base ?? item[part]) {
    this.typed.set({ id: item.id, part, text, base });
    this.#schedule();
  }

  discard() {
    this.typed.set(null);
    this.trouble.set(null);
  }

  #schedule() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#save(), PAUSE);
  }

  async #save() {
    const typed = this.typed.get();
    if (!typed) return;
    if (this.#saving) return this.#schedule();
    this.#saving = true;
    try {
      const item = await this.#write(typed);
      if (item) queries.setQueryData(["get", { id: typed.id }], item);
    } catch (error) {
      if (error instanceof Failure && error.status === 409) this.#schedule();
      else this.trouble.set({ conflict: false, message: messageOf(error) });
    } finally {
      this.#saving = false;
    }
  }

  /** A newer version is no conflict unless this very text differs in it. */
  async #write({ id, part, text, base }: Typed) {
    const found = await call("get", { id });
    if (!("id" in found)) throw new Error("This item has been deleted. Copy your text to keep it.");
    const item = found as Item;
    if (item[part] !== base && item[part] !== text) {
      this.trouble.set({ conflict: true, message: `${item.author} changed this while you were typing.` });
      return item;
    }
    const { version } = await call("put", { id, [part]: text, if_version: item.state === "stub" ? 0 : item.version });
    await queries.cancelQueries({ queryKey: ["get", { id }] });
    queries.setQueryData(["get", { id }], { ...item, [part]: text, version });
    // The page hears of that a moment later. Without the draft it would show the old text until then.
    await new Promise<void>((done) => notifyManager.schedule(done));
    const since = this.typed.get();
    this.typed.set(since && since.text !== text ? { ...since, base: text } : null);
    this.trouble.set(null);
  }
}

/** Values by name that outlast a reload. */

import { notifyError } from "./notices";
import { readStorage, savedNames, userKey, writeStorage } from "./storage";
import { Store } from "./store";

/**
 * A map that is kept in localStorage, and belongs to whoever is signed in.
 *
 * Each entry has a key of its own, so that two browser tabs do not write over each other's.
 */
export class PersistentMap<Value> {
  /** The entries that were saved when the page was loaded, with this page's changes. */
  readonly entries: Store<ReadonlyMap<string, Value>>;
  #prefix: string;
  #noRoomNotice: string | undefined;

  /** `noRoomNotice` is shown if the storage is full. An entry then lasts only while the page is open. */
  constructor(prefix: string, noRoomNotice?: string) {
    this.#prefix = prefix;
    this.#noRoomNotice = noRoomNotice;
    const saved = new Map<string, Value>();
    for (const prefixedName of savedNames(prefix)) {
      const value = readStorage(userKey(prefixedName));
      if (value !== null) saved.set(prefixedName.slice(prefix.length), value);
    }
    this.entries = new Store<ReadonlyMap<string, Value>>(saved);
  }

  /** Return the value under a name, if there is one. */
  get(name: string): Value | undefined {
    return this.entries.get().get(name);
  }

  /** Add or replace an entry. */
  set(name: string, value: Value) {
    const isKept = writeStorage(userKey(this.#prefix + name), value);
    if (!isKept && this.#noRoomNotice) notifyError(this.#noRoomNotice);
    this.entries.set(new Map(this.entries.get()).set(name, value));
  }

  /** Remove an entry, if this page has it. */
  delete(name: string) {
    const others = new Map(this.entries.get());
    if (!others.delete(name)) return;
    writeStorage(userKey(this.#prefix + name), null);
    this.entries.set(others);
  }
}

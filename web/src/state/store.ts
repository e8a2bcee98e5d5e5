/** Stores: values that live outside React and that components share. */

import { useSyncExternalStore } from "react";
import { type BrowserName, browserKey, readStorage, savedNames, userKey, writeStorage } from "./storage";

/**
 * A value that tells its listeners whenever it is set.
 *
 * `get` and `subscribe` are bound, so React can be handed them.
 */
export class Store<Value> {
  #value: Value;
  #listeners = new Set<() => void>();

  constructor(value: Value) {
    this.#value = value;
  }

  /** Return the value. */
  get = () => this.#value;

  /** Replace the value and call every listener. */
  set(value: Value) {
    this.#value = value;
    for (const listener of this.#listeners) {
      listener();
    }
  }

  /** Add a listener, and return a function that removes it. */
  subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => {
      this.#listeners.delete(listener);
    };
  };
}

/** A store that is kept under a key of localStorage, so that it outlasts a reload. */
class SavedStore<Value> extends Store<Value> {
  /** False if the storage had no room for the value, which then lasts only while the page is open. */
  isKept = true;
  #key: string;

  constructor(key: string, initial: Value) {
    super(readStorage(key) ?? initial);
    this.#key = key;
  }

  /** Replace the value and save it. Null removes it from localStorage. */
  override set(value: Value) {
    this.isKept = writeStorage(this.#key, value);
    super.set(value);
  }
}

/** A store that outlasts a reload, and belongs to whoever is signed in. */
export class PersistentStore<Value> extends SavedStore<Value> {
  constructor(name: string, initial: Value) {
    super(userKey(name), initial);
  }

  /** Return a store for each saved value whose name starts with a prefix. */
  static withPrefix<Value>(prefix: string): PersistentStore<Value | null>[] {
    return savedNames(prefix).map((name) => new PersistentStore<Value | null>(name, null));
  }
}

/** A store that outlasts a reload, and is the same for everyone who uses this browser. */
export class BrowserStore<Value> extends SavedStore<Value> {
  constructor(name: BrowserName, initial: Value) {
    super(browserKey(name), initial);
  }
}

/** Return a store's value, and render again whenever it changes. */
export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}

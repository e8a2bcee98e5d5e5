/** Stores: values that live outside React and that components share. */

import { useSyncExternalStore } from "react";

/** What every key of the workspace in localStorage starts with. */
const KEY_PREFIX = "lorewell.";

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

/** A store that is kept in localStorage, so that it outlasts a reload. */
export class PersistentStore<Value> extends Store<Value> {
  #key: string;

  constructor(name: string, initial: Value) {
    const key = KEY_PREFIX + name;
    super(readStorage(key) ?? initial);
    this.#key = key;
  }

  /** Return a store for each saved value whose name starts with a prefix. */
  static withPrefix<Value>(prefix: string): PersistentStore<Value | null>[] {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX + prefix));
    const names = keys.map((key) => key.slice(KEY_PREFIX.length));
    return names.map((name) => new PersistentStore<Value | null>(name, null));
  }

  /** Replace the value and save it. Null removes it from localStorage. */
  override set(value: Value) {
    super.set(value);
    try {
      if (value === null) {
        localStorage.removeItem(this.#key);
      } else {
        localStorage.setItem(this.#key, JSON.stringify(value));
      }
    } catch {
      // The storage is full, or turned off. The value lasts while the page is open.
    }
  }
}

/** Return a store's value, and render again whenever it changes. */
export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}

/** Return the JSON value under a key of localStorage, or null if it is absent or cannot be read. */
function readStorage(key: string) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

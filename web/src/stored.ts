/** State that components share. */

import { useSyncExternalStore } from "react";

export class Shared<Value> {
  #value: Value;
  #listeners = new Set<() => void>();

  constructor(value: Value) {
    this.#value = value;
  }

  get = () => this.#value;

  set(value: Value) {
    this.#value = value;
    for (const listener of this.#listeners) listener();
  }

  subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };
}

/** Kept in localStorage, so that it outlasts a reload. */
export class Stored<Value> extends Shared<Value> {
  #key: string;

  constructor(name: string, initial: Value) {
    super(read(`lorewell.${name}`) ?? initial);
    this.#key = `lorewell.${name}`;
  }

  static all<Value>(prefix: string) {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`lorewell.${prefix}`));
    return keys.map((key) => new Stored<Value | null>(key.slice("lorewell.".length), null));
  }

  override set(value: Value) {
    super.set(value);
    try {
      if (value === null) localStorage.removeItem(this.#key);
      else localStorage.setItem(this.#key, JSON.stringify(value));
    } catch {
      // It is full, or turned off. The value lasts while the page is open.
    }
  }
}

function read(key: string) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** `crypto.randomUUID` is absent from a team's page that is served without TLS. */
export function randomName() {
  return [...crypto.getRandomValues(new Uint8Array(4))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function useShared<Value>(shared: Shared<Value>): Value {
  return useSyncExternalStore(shared.subscribe, shared.get);
}

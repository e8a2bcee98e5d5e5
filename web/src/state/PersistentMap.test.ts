import { beforeEach, expect, test, vi } from "vitest";
import { notices } from "./notices";
import { PersistentMap } from "./PersistentMap";
import { chooseStorageUser } from "./storage";

/** As in a browser, the items are the object's own properties. */
class FakeStorage {
  getItem(key: string) {
    return Reflect.get(this, key) ?? null;
  }
  setItem(key: string, value: string) {
    if (value.length > 100) throw new Error("The quota has been exceeded.");
    Reflect.set(this, key, value);
  }
  removeItem(key: string) {
    Reflect.deleteProperty(this, key);
  }
}

beforeEach(() => {
  vi.stubGlobal("localStorage", new FakeStorage());
  chooseStorageUser("owner");
});

test("two tabs keep each other's entries", () => {
  const one = new PersistentMap<string>("grain/");
  const other = new PersistentMap<string>("grain/");
  one.set("rye", "sour");
  other.set("oats", "sweet");
  other.set("spelt", "nutty");
  other.delete("spelt");
  other.delete("rye");
  const afterReload = new PersistentMap<string>("grain/");
  expect(Object.fromEntries(afterReload.entries.get())).toEqual({ rye: "sour", oats: "sweet" });
});

test("a full storage is reported, and the entry lasts while the page does", () => {
  const grains = new PersistentMap<string>("grain/", "No room.");
  grains.set("rye", "sour ".repeat(100));
  expect(grains.get("rye")).toHaveLength(500);
  expect(notices.get()).toEqual([{ text: "No room.", failed: true }]);
});

/** The workspace's keys in localStorage. Some are the browser's own, and the others belong to one user. */

/** What every key of the workspace starts with. */
const WORKSPACE_PREFIX = "lorewell.";
const USERS_PREFIX = `${WORKSPACE_PREFIX}user/`;
/** The values that are the same for everyone who uses this browser. */
const BROWSER_NAMES = ["session", "theme", "embedderAdviceDismissed"] as const;

export type BrowserName = (typeof BROWSER_NAMES)[number];

let userPrefix: string | null = null;

/** Choose whose values this page reads and writes. It is done once, before the workspace is loaded. */
export function chooseStorageUser(userId: string) {
  userPrefix = prefixOf(userId);
}

/** Return the key of a value that belongs to whoever is signed in. */
export function userKey(name: string): string {
  if (userPrefix === null) throw new Error(`“${name}” was asked for before anyone signed in.`);
  return userPrefix + name;
}

/** Return the key of a value that belongs to the browser. */
export function browserKey(name: BrowserName | "token"): string {
  return WORKSPACE_PREFIX + name;
}

/** Return the names of the user's saved values that start with a prefix. */
export function savedNames(prefix: string): string[] {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(userKey(prefix)));
  return keys.map((key) => key.slice(userKey("").length));
}

/** Return the JSON value under a key, or null if it is absent or cannot be read. */
export function readStorage(key: string) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Save a value as JSON, or with null remove it. It returns false if the storage is full or turned off. */
export function writeStorage(key: string, value: unknown): boolean {
  try {
    if (value === null) {
      localStorage.removeItem(key);
    } else {
      localStorage.setItem(key, JSON.stringify(value));
    }
    return true;
  } catch {
    return false;
  }
}

/** Give a user the values that the first release kept under no user's name, such as their unsent text. */
export function claimUnownedValues(userId: string) {
  const browserKeys = BROWSER_NAMES.map(browserKey);
  for (const key of Object.keys(localStorage)) {
    if (!key.startsWith(WORKSPACE_PREFIX) || key.startsWith(USERS_PREFIX) || browserKeys.includes(key)) continue;
    const value = readStorage(key);
    writeStorage(key, null);
    writeStorage(prefixOf(userId) + key.slice(WORKSPACE_PREFIX.length), value);
  }
}

/** Return what the keys of one user start with. */
function prefixOf(userId: string): string {
  return `${USERS_PREFIX}${encodeURIComponent(userId)}/`;
}

/** Telling whether another of the browser's tabs is still open, so that its text is not taken from under it. */

import { randomId } from "../state/randomId";

export const BROWSER_TAB_ID = randomId();

const NAME_PREFIX = "draft.";
const ANSWER_WAIT_MS = 500;
const ASKING_INTERVAL_MS = 5000;

/**
 * Let other tabs know that this one is open, for as long as it is.
 *
 * It holds a lock. Browsers have no locks over plain HTTP to another machine, so there it answers whoever asks.
 */
export function showTabIsOpen() {
  const name = NAME_PREFIX + BROWSER_TAB_ID;
  if (navigator.locks) {
    navigator.locks.request(name, () => new Promise(() => {}));
  } else {
    const channel = new BroadcastChannel(name);
    channel.onmessage = () => channel.postMessage("open");
  }
}

/** Call a function once a tab has closed, which it may have already. */
export function whenTabHasClosed(tabId: string, act: () => void) {
  const name = NAME_PREFIX + tabId;
  if (navigator.locks) {
    navigator.locks.request(name, act);
  } else {
    askUntilSilent(name, act);
  }
}

/** Ask a tab now and then whether it is open, and call a function when it does not answer. */
function askUntilSilent(name: string, act: () => void) {
  const channel = new BroadcastChannel(name);
  const silence = setTimeout(() => {
    channel.close();
    act();
  }, ANSWER_WAIT_MS);
  channel.onmessage = (event) => {
    if (event.data !== "open") return; // a third tab is asking too
    clearTimeout(silence);
    channel.close();
    setTimeout(() => askUntilSilent(name, act), ASKING_INTERVAL_MS);
  };
  channel.postMessage("asking");
}

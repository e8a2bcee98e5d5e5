/** Notices: brief messages about what has just been done, or has failed. */

import { Store } from "./store";

type Notice = { text: string; failed: boolean };

const MAX_NOTICES = 3;
const NOTICE_MS = 3_000;
const ERROR_NOTICE_MS = 10_000;
const READING_MS_PER_CHARACTER = 30;

/** The notices on show, oldest first. */
export const notices = new Store<Notice[]>([]);

/** Show a message for a few seconds. */
export function notify(text: string) {
  showNotice({ text, failed: false }, NOTICE_MS);
}

/** Show a message about a failure. It stays longer than others do. */
export function notifyError(text: string) {
  showNotice({ text, failed: true }, ERROR_NOTICE_MS);
}

/** Take a notice off the screen. */
export function dismissNotice(notice: Notice) {
  const others = notices.get().filter((other) => other !== notice);
  notices.set(others);
}

/** Return the message of anything that was thrown. */
export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Show a notice in place of any with the same text, for `minimumMs` and the time that it takes to read. */
function showNotice(notice: Notice, minimumMs: number) {
  const others = notices.get().filter((other) => other.text !== notice.text);
  notices.set([...others, notice].slice(-MAX_NOTICES));
  const readingMs = READING_MS_PER_CHARACTER * notice.text.length;
  setTimeout(() => dismissNotice(notice), minimumMs + readingMs);
}

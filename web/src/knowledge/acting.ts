/** The writes of the knowledge pages, and what is said when one is refused. */

import { refresh } from "../api/cache";
import { hasStatus, STATUS } from "../api/client";
import { reportingFailure } from "../api/write";
import { errorMessage } from "../state/notices";

/** How long buttons ignore the pointer after a write, which is about as long as a double click may take. */
const SETTLING_MS = 500;

let settlingTimer: number | undefined;

/** Say why a write to a record failed. The server words a conflict in versions, which these pages do not show. */
export function refusal(error: unknown): string {
  if (hasStatus(error, STATUS.conflict)) return "This has just changed, so nothing was saved. Look at it again.";
  return errorMessage(error);
}

/**
 * Wait for a write and for the page to show it, and return its reply. If it fails, say why and return undefined.
 *
 * A write may bring another entry's button under the pointer, and a phone does not count a second tap as part of a
 * double click. So the entries' buttons ignore the pointer until a moment after.
 */
export async function act<Reply>(write: Promise<Reply>): Promise<Reply | undefined> {
  clearTimeout(settlingTimer);
  document.body.classList.add("settling");
  const reply = await reportingFailure(write, refusal);
  await refresh();
  settlingTimer = setTimeout(() => document.body.classList.remove("settling"), SETTLING_MS);
  return reply;
}

/** Taking up the edits that closed tabs and renamed items have left unsaved. A draft takes them one at a time. */

import type { Draft } from "./Draft";
import type { EditSlot } from "./storedEdits";

/** The edits that wait for each draft to have nothing unsaved of its own. */
const waiting = new Map<Draft, EditSlot[]>();

/** Have a draft take up an edit that was left elsewhere, as soon as it has nothing unsaved. */
export function leaveTo(draft: Draft, slot: EditSlot) {
  const slots = waiting.get(draft);
  if (!slots) draft.isUnsaved.subscribe(() => takeUpNext(draft));
  waiting.set(draft, [...(slots ?? []), slot]);
  takeUpNext(draft);
}

/** Pass all that is unsaved in a draft, or waits for it, to another draft of the same text. */
export function handOver(draft: Draft, heir: Draft) {
  const slots = waiting.get(draft)?.splice(0) ?? [];
  for (const slot of [draft.release(), ...slots]) {
    leaveTo(heir, slot);
  }
}

/** Give a draft the next edit that waits for it, unless it has something unsaved. Empty slots are passed over. */
function takeUpNext(draft: Draft) {
  while (!draft.isUnsaved.get()) {
    const slot = waiting.get(draft)?.shift();
    if (!slot) return;
    const edit = slot.read();
    slot.clear();
    if (edit) draft.resume(edit);
  }
}

/** Editing an item's title. */

import { type KeyboardEvent, useEffect } from "react";
import type { Item } from "../api/types";
import { useBufferText } from "../editor/TextBuffer";
import { focusItemText } from "../navigation/cursor";
import { useDraft } from "./drafts";
import { mayTypeIn } from "./permissions";

type TitleInputProps = { item: Item };

/** A note's title, which is saved on leaving it. Enter moves on to the text, and Escape first drops the change. */
export function TitleInput({ item }: TitleInputProps) {
  const draft = useDraft(item, "title");
  const typed = useBufferText(draft.buffer);
  useEffect(() => {
    return function saveOnLeavingPage() {
      draft.save();
    };
  }, [draft]);

  function handleKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    if (event.key === "Escape") draft.discard();
    focusItemText();
  }

  return (
    <input
      id="title"
      className="bare title"
      aria-label="Title"
      placeholder="Untitled"
      autoComplete="off"
      readOnly={!mayTypeIn(item)}
      value={draft.isUnsaved.get() ? typed : item.title}
      onChange={(event) => draft.buffer.edit(event.target.value)}
      onBlur={() => draft.save()}
      onKeyDown={handleKeyDown}
    />
  );
}

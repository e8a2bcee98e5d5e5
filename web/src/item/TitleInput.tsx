/** Editing an item's title. */

import { type KeyboardEvent, useEffect } from "react";
import type { Item } from "../api/types";
import { focusItemText } from "../navigation/cursor";
import { useStore } from "../state/store";
import { Draft } from "./drafts";
import { UnsavedAlert } from "./UnsavedAlert";

type TitleInputProps = { item: Item };

/** A note's title, which is saved on leaving it. Enter moves on to the text, and Escape first drops the change. */
export function TitleInput({ item }: TitleInputProps) {
  const draft = Draft.of(item.id, "title");
  const edit = useStore(draft.edit);
  useEffect(() => {
    const saveOnLeavingPage = () => draft.save();
    return saveOnLeavingPage;
  }, [draft]);

  function handleKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    if (event.key === "Escape") draft.discard();
    focusItemText();
  }

  return (
    <>
      <input
        id="title"
        className="bare title"
        aria-label="Title"
        placeholder="Untitled"
        autoComplete="off"
        value={edit?.text ?? item.title}
        onChange={(event) => draft.setText(item, event.target.value)}
        onBlur={() => draft.save()}
        onKeyDown={handleKeyDown}
      />
      <UnsavedAlert item={item} field="title" />
    </>
  );
}

/** What is shown when a draft cannot be saved. */

import type { Item } from "../api/types";
import { tryOperation } from "../api/write";
import { Button } from "../components/Button";
import { Diff } from "../components/Diff";
import { displayName } from "../format/text";
import { notify } from "../state/notices";
import { useStore } from "../state/store";
import { Draft, type Edit, type TextField } from "./drafts";

type UnsavedAlertProps = { item: Item; field: TextField };

/** Says why a draft has not been saved, and in a conflict offers the ways out. It shows nothing while all is well. */
export function UnsavedAlert({ item, field }: UnsavedAlertProps) {
  const draft = Draft.of(item.id, field);
  const edit = useStore(draft.edit);
  const failure = useStore(draft.failure);
  if (!edit || !failure) return null;
  if (failure.isConflict) return <ConflictAlert item={item} draft={draft} edit={edit} message={failure.message} />;
  return (
    <p className="alert" role="alert">
      Not saved yet, and kept in this browser. {failure.message}
    </p>
  );
}

type ConflictAlertProps = { item: Item; draft: Draft; edit: Edit; message: string };

/** How the user's text differs from the one that someone else has saved, with buttons that keep either or both. */
function ConflictAlert({ item, draft, edit, message }: ConflictAlertProps) {
  const theirText = item[edit.part];

  async function saveMineAsNote() {
    const saved = await tryOperation("put", { title: `${displayName(item)} (my edit)`, content: edit.text });
    if (!saved) return;
    draft.discard();
    notify("Your text has been saved as a new note.");
  }

  return (
    <div className="alert" role="alert">
      <p>
        <strong>Conflict.</strong> {message} Their lines are red, and yours are green.
      </p>
      <Diff before={theirText} after={edit.text} />
      <div className="row">
        <Button className="primary" onClick={() => draft.resolveConflict(item, combineTexts(theirText, edit))}>
          Keep both
        </Button>
        <Button onClick={() => draft.resolveConflict(item, edit.text)}>Keep mine; theirs stays in history</Button>
        {edit.part === "title" ? (
          <Button onClick={() => draft.discard()}>Use theirs</Button>
        ) : (
          <Button onClick={saveMineAsNote}>Use theirs; save mine as a note</Button>
        )}
      </div>
    </div>
  );
}

/** Return a text that holds both sides of a conflict. If the other side only appended lines, they follow the user's. */
function combineTexts(theirText: string, mine: Edit): string {
  if (mine.part === "title") return `${theirText} / ${mine.text}`;
  const base = mine.base.trimEnd();
  if (theirText.startsWith(`${base}\n`)) {
    const appended = theirText.slice(base.length);
    return mine.text.trimEnd() + appended;
  }
  return `${theirText}\n\n---\n\n${mine.text}`;
}

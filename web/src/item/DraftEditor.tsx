/** Editing an item's content or notes. */

import type { Item } from "../api/types";
import { Editor } from "../editor/Editor";
import { Markdown } from "../markdown/Markdown";
import type { LineRange } from "../navigation/urls";
import { useStore } from "../state/store";
import { Draft } from "./drafts";
import { UnsavedAlert } from "./UnsavedAlert";

const WORDING = {
  content: { label: "Content", placeholder: "Write, and type [[ to link or @ to cite." },
  notes: { label: "Your notes", placeholder: "Your notes. They stay when the source changes." },
};

type DraftEditorProps = {
  item: Item;
  field: "content" | "notes";
  /** Show the text as rendered Markdown, in place of the editor. */
  isReading?: boolean;
  citedLines?: LineRange | null;
};

/** An editor for an item's content or notes, which are saved as they are typed. */
export function DraftEditor({ item, field, isReading, citedLines }: DraftEditorProps) {
  const draft = Draft.of(item.id, field);
  const edit = useStore(draft.edit);
  const failure = useStore(draft.failure);
  const text = edit?.text ?? item[field];

  let saveStatus = "";
  if (edit) {
    saveStatus = failure ? "Not saved" : "Saving…";
  } else if (text) {
    saveStatus = "Saved";
  }

  return (
    <>
      <UnsavedAlert item={item} field={field} />
      {isReading && <Markdown text={text} itemId={item.id} citedLines={citedLines} />}
      {/* The editor stays while the text is read, and so keeps its cursor and what can be undone. */}
      <div hidden={isReading}>
        <Editor
          itemId={item.id}
          label={WORDING[field].label}
          placeholder={WORDING[field].placeholder}
          text={text}
          contentType={field === "content" ? item.content_type : undefined}
          citedLines={citedLines}
          onChange={(edited) => draft.setText(item, edited)}
        />
      </div>
      <p className="saved">{saveStatus}</p>
    </>
  );
}

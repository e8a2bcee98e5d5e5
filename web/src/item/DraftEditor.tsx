/** Editing an item's content or notes. */

import type { Item } from "../api/types";
import { BufferEditor } from "../editor/Editor";
import { useBufferText, withPlainLineBreaks } from "../editor/TextBuffer";
import { Markdown } from "../markdown/Markdown";
import type { LineRange } from "../navigation/urls";
import { useStore } from "../state/store";
import type { Draft } from "./Draft";
import { useDraft } from "./drafts";
import { mayTypeIn } from "./permissions";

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
  const draft = useDraft(item, field);
  const readOnly = !mayTypeIn(item);
  return (
    <>
      {isReading && <RenderedDraft draft={draft} item={item} citedLines={citedLines} />}
      {/* The editor stays while the text is read, so that going back to it takes no time. */}
      <div hidden={isReading}>
        <BufferEditor
          buffer={draft.buffer}
          itemId={item.id}
          label={WORDING[field].label}
          placeholder={readOnly ? "" : WORDING[field].placeholder}
          readOnly={readOnly}
          contentType={field === "content" ? item.content_type : undefined}
          citedLines={citedLines}
        />
      </div>
      {readOnly ? (
        <p className="saved">Your role may only read this.</p>
      ) : (
        <SaveStatus draft={draft} hasSavedText={item[field] !== ""} />
      )}
    </>
  );
}

type RenderedDraftProps = { draft: Draft; item: Item; citedLines?: LineRange | null };

/** A draft as rendered Markdown, in which tasks can be ticked. */
function RenderedDraft({ draft, item, citedLines }: RenderedDraftProps) {
  const typed = useBufferText(draft.buffer);
  const text = useStore(draft.isUnsaved) ? typed : withPlainLineBreaks(item[draft.field]);
  const toggleTask = (edited: string) => draft.buffer.edit(edited);
  return (
    <Markdown
      text={text}
      itemId={item.id}
      citedLines={citedLines}
      onToggleTask={mayTypeIn(item) ? toggleTask : undefined}
    />
  );
}

type SaveStatusProps = { draft: Draft; hasSavedText: boolean };

/** Says in a word whether a draft is saved. */
function SaveStatus({ draft, hasSavedText }: SaveStatusProps) {
  const isUnsaved = useStore(draft.isUnsaved);
  const failure = useStore(draft.failure);
  let status = "";
  if (isUnsaved) {
    status = failure ? "Not saved" : "Saving…";
  } else if (hasSavedText) {
    status = "Saved";
  }
  return <p className="saved">{status}</p>;
}

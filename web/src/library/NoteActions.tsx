/** The buttons in a note's toolbar that check its citations and export it. */

import { BookCheck, Download } from "lucide-react";
import { useState } from "react";
import { queryClient } from "../api/cache";
import { IconButton } from "../components/Button";
import { errorMessage, notifyError } from "../state/notices";
import { Store, useStore } from "../state/store";
import { ExportDialog } from "./ExportDialog";
import { saveTyping } from "./savedNote";

/** The id of the note whose check is on show. It stays so while the user looks at a source and comes back. */
export const checkedNoteId = new Store<string | null>(null);

type NoteActionsProps = { noteId: string };

/** A button that shows or hides the check of a note's citations, and one that opens the dialog for exporting it. */
export function NoteActions({ noteId }: NoteActionsProps) {
  const isChecked = useStore(checkedNoteId) === noteId;
  const [isExporting, setExporting] = useState(false);
  const toggleCheck = () => (isChecked ? checkedNoteId.set(null) : showCheck(noteId));
  return (
    <>
      <IconButton icon={BookCheck} label="Check citations" aria-pressed={isChecked} onClick={toggleCheck} />
      <IconButton icon={Download} label="Export" onClick={() => setExporting(true)} />
      {isExporting && <ExportDialog noteId={noteId} onClose={() => setExporting(false)} />}
    </>
  );
}

/** Save what has been typed, and show the check of that text. */
async function showCheck(noteId: string) {
  try {
    await saveTyping(noteId);
    queryClient.removeQueries({ queryKey: ["check_citations"] });
    checkedNoteId.set(noteId);
  } catch (error) {
    notifyError(errorMessage(error));
  }
}

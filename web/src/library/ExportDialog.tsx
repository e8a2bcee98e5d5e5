/** Exporting a note with formatted citations and a bibliography. */

import { type FormEvent, useState } from "react";
import { callOperation } from "../api/client";
import type { Reply } from "../api/types";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { formatCount } from "../format/numbers";
import { errorMessage } from "../state/notices";
import { PersistentStore, useStore } from "../state/store";
import { download } from "./download";
import { saveTyping } from "./savedNote";

type ExportedNote = Reply<"export_note">;
type NoteFormat = ExportedNote["format"];

const FORMATS: Record<NoteFormat, string> = { docx: "Word", html: "HTML", markdown: "Markdown" };
const BY_NAME = "by name";
const FROM_FILE = "from a file";
const STYLES = {
  "": "The note’s own, or else APA",
  apa: "APA",
  chicago: "Chicago, author and date",
  "chicago-notes-bibliography": "Chicago, notes",
  harvard: "Harvard",
  ieee: "IEEE",
  mla: "MLA",
  nature: "Nature",
  vancouver: "Vancouver",
  [BY_NAME]: "Another, by its name",
  [FROM_FILE]: "From a .csl file",
};

const lastFormat = new PersistentStore<NoteFormat>("export.format", "docx");

type ExportDialogProps = { noteId: string; onClose: () => void };

/** A dialog that asks for a format and a style, downloads the file, and stays open to show any warnings. */
export function ExportDialog({ noteId, onClose }: ExportDialogProps) {
  const format = useStore(lastFormat);
  const [style, setStyle] = useState("");
  const [isWorking, setWorking] = useState(false);
  const [exported, setExported] = useState<ExportedNote | null>(null);
  const [failure, setFailure] = useState("");

  async function exportNote(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    if (isWorking) return;
    const fields = new FormData(event.currentTarget);
    setWorking(true);
    setExported(null);
    setFailure("");
    try {
      await saveTyping(noteId);
      const note = await callOperation("export_note", { id: noteId, format, style: await chosenStyle(fields) });
      download(note.filename, note.media_type, contentOf(note));
      setExported(note);
    } catch (error) {
      setFailure(errorMessage(error));
    }
    setWorking(false);
  }

  return (
    <Dialog label="Export" onClose={onClose}>
      <form className="form" onSubmit={exportNote}>
        <h2>Export with a bibliography</h2>
        <label>
          Format
          <select value={format} onChange={(event) => lastFormat.set(event.target.value as NoteFormat)}>
            {renderOptions(FORMATS)}
          </select>
        </label>
        <label>
          Citation style
          <select name="style" value={style} onChange={(event) => setStyle(event.target.value)}>
            {renderOptions(STYLES)}
          </select>
        </label>
        {style === BY_NAME && (
          <label>
            Its name in Zotero’s style repository
            <input name="name" placeholder="the-lancet" required />
          </label>
        )}
        {style === FROM_FILE && (
          <label>
            Style file
            <input name="file" type="file" accept=".csl,.xml" required />
          </label>
        )}
        <div className="stack" role="status">
          {isWorking && <p className="faint">Exporting…</p>}
          {failure && <p className="alert">{failure}</p>}
          {exported && <ExportOutcome note={exported} />}
        </div>
        <div className="row">
          <Button onClick={onClose}>Close</Button>
          <button type="submit" className="button primary">
            Download
          </button>
        </div>
      </form>
    </Dialog>
  );
}

type ExportOutcomeProps = { note: ExportedNote };

/** Says what was downloaded, and what to look out for in it. */
function ExportOutcome({ note }: ExportOutcomeProps) {
  return (
    <>
      <p>
        {note.filename} cites {formatCount(note.cited.length, "work")}. Style: {note.style}.
      </p>
      {note.warnings.map((warning) => (
        <p key={warning} className="alert">
          {warning}
        </p>
      ))}
    </>
  );
}

/** Return the elements of a menu, from the label of each value. */
function renderOptions(labels: Record<string, string>) {
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

/** Return the name or the text of the style that the form asks for, or undefined for the note's own. */
async function chosenStyle(fields: FormData): Promise<string | undefined> {
  const file = fields.get("file");
  if (!(file instanceof File)) return String(fields.get("name") ?? fields.get("style")) || undefined;
  const text = await file.text();
  if (!text.trimStart().startsWith("<")) throw new Error(`${file.name} is not a CSL style. Choose a .csl file.`);
  return text;
}

/** Return an exported note's text, or its bytes if it is not text. */
function contentOf(note: ExportedNote): BlobPart {
  if (note.encoding === "text") return note.content;
  return Uint8Array.from(atob(note.content), (character) => character.charCodeAt(0));
}

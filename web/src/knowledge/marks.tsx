/** What the entries of decisions, solutions and rules say about a record's standing, and where to edit it. */

import { FileText, Pencil } from "lucide-react";
import { may } from "../account/permissions";
import type { Schema } from "../api/types";
import { Button } from "../components/Button";
import { displayName } from "../format/text";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";
import { notify } from "../state/notices";
import { grantToWrite } from "./grants";
import { type FormTarget, openForm } from "./unsentForms";
import { INBOX_PATH } from "./useInbox";

type EditButtonProps = {
  target: Omit<FormTarget, "action">;
  /** The file that the record is written in, if it is. */
  file?: string | null;
};

/** The button that opens a record's form. For a record in a file, it says where to edit it instead. */
export function EditButton({ target, file }: EditButtonProps) {
  if (file) return <FileHint file={file} />;
  if (!may(grantToWrite(target))) return null;
  return (
    <Button
      className="quiet"
      icon={Pencil}
      aria-keyshortcuts="e"
      onClick={() => openForm({ ...target, action: "edit" })}
    >
      Edit
    </Button>
  );
}

/** Says which file to edit, and when it is pressed, why. */
function FileHint({ file }: { file: string }) {
  function explain() {
    notify(`Lorewell never changes your files. Edit ${file}, and this follows once the file is indexed again.`);
  }

  return (
    <Button className="quiet file-hint" icon={FileText} aria-keyshortcuts="e" onClick={explain}>
      <span>Edit it in {file}</span>
    </Button>
  );
}

type SupersededByProps = { replacement: Schema<"SupersedingItem"> | null };

/** A link to what has replaced a record. It shows nothing if that still stands. */
export function SupersededBy({ replacement }: SupersededByProps) {
  if (!replacement) return null;
  const opening = displayName({ id: replacement.id, summary: replacement.summary.split("## ")[0] });
  return (
    <p>
      <small>
        Superseded by{" "}
        <Link to={itemUrl(replacement.id)}>{[replacement.title, opening].filter(Boolean).join(": ")}</Link>
      </small>
    </p>
  );
}

/** The mark of a record that nobody has accepted yet, which leads to the inbox. */
export function CapturedChip() {
  return (
    <Link
      to={`${INBOX_PATH}?show=captured`}
      className="chip warning"
      title="From a coding session, and not accepted yet"
    >
      Captured
    </Link>
  );
}

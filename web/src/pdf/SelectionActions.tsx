/** What can be done with the words that are selected in a PDF. */

import { Highlighter, MessageSquareText, MessagesSquare } from "lucide-react";
import { type FormEvent, useState } from "react";
import { may } from "../account/permissions";
import type { Item } from "../api/types";
import { tryOperation } from "../api/write";
import { askAbout } from "../chat/asking";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { displayName } from "../format/text";
import { notify } from "../state/notices";
import type { Quotation } from "./extractedText";
import type { OpenPdf } from "./OpenPdf";
import { useSelectedWords } from "./selection";
import { inOwnWording } from "./wording";

type SelectionActionsProps = { pdf: OpenPdf; item: Item };

/** The buttons that show while words are selected. */
export function SelectionActions({ pdf, item }: SelectionActionsProps) {
  const selected = useSelectedWords(pdf.container);
  const [toCommentOn, setToCommentOn] = useState<Quotation | null>(null);
  if (toCommentOn) return <CommentDialog item={item} quotation={toCommentOn} onClose={() => setToCommentOn(null)} />;
  if (!selected) return null;
  return (
    // Pressing a button would otherwise end the selection before the click.
    <fieldset className="pdf-actions" aria-label="Selected words" onMouseDown={(event) => event.preventDefault()}>
      {may("write notes") && (
        <>
          <Button icon={Highlighter} onClick={() => saveHighlight(item, selected)}>
            Highlight
          </Button>
          <Button icon={MessageSquareText} onClick={() => setToCommentOn(selected)}>
            Comment
          </Button>
        </>
      )}
      <Button icon={MessagesSquare} onClick={() => ask(item, selected)}>
        Ask
      </Button>
    </fieldset>
  );
}

type CommentDialogProps = { item: Item; quotation: Quotation; onClose: () => void };

/** Asks for a comment, and highlights some words with it. It stays open if that fails, so the comment is not lost. */
function CommentDialog({ item, quotation, onClose }: CommentDialogProps) {
  const [comment, setComment] = useState("");

  async function save(event: FormEvent) {
    event.preventDefault();
    const isSaved = await saveHighlight(item, quotation, comment.trim() || undefined);
    if (isSaved) onClose();
  }

  return (
    <Dialog label="Highlight with a comment" onClose={onClose}>
      <form className="form" onSubmit={save}>
        <p className="marked-words">{quotation.words}</p>
        <label>
          Comment
          <input value={comment} onChange={(event) => setComment(event.target.value)} />
        </label>
        <div className="row">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" className="primary">
            Save the highlight
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

/** Put some words in the chat's message box, with their PDF as the source to ask. */
function ask(item: Item, selected: Quotation) {
  const { words } = inOwnWording(item.content, selected);
  askAbout({ ids: [item.id], titles: [displayName(item)], quotation: words });
}

/** Store a highlight, and end the selection. Returns whether it was stored; if not, the reader is shown why. */
async function saveHighlight(item: Item, selected: Quotation, comment?: string): Promise<boolean> {
  const { page, words, before } = inOwnWording(item.content, selected);
  const saved = await tryOperation("highlight", { id: item.id, quotation: words, page, before, comment });
  if (!saved) return false;
  getSelection()?.removeAllRanges();
  for (const warning of saved.warnings) {
    notify(warning);
  }
  return true;
}

/** The viewer of an item's original PDF. */

import { Download, NotebookPen, Search } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Item } from "../api/types";
import { IconButton } from "../components/Button";
import { downloadPdf } from "../item/original";
import { MIDDLE_PANEL } from "../navigation/itemParts";
import type { CitedPlace } from "../navigation/urls";
import { PersistentStore, useStore } from "../state/store";
import { FIND_BOX_ID, FindBar } from "./FindBar";
import { PageBox, ReturnButton, ZoomButtons } from "./PdfControls";
import { SelectionActions } from "./SelectionActions";
import { useCitedPlace, useOpenPdf, usePaintedHighlights } from "./useOpenPdf";

/** Matches a window that has room for the notes beside the pages, or below them. */
const ROOM_FOR_NOTES = "(min-width: 1650px), (min-width: 600px) and (min-height: 900px)";
/** Whether the notes are on show. Where they would crowd the pages, they wait until they are asked for. */
const notesOpen = new PersistentStore("pdf-notes", matchMedia(ROOM_FOR_NOTES).matches);

type PdfViewerProps = {
  item: Item;
  place: CitedPlace;
  /** The control that switches to the item's text. */
  switcher: ReactNode;
  /** What stands beside the pages. */
  notes: ReactNode;
  onFailure: (why: string) => void;
};

/** A PDF's pages, below their controls and beside the reader's notes. */
export function PdfViewer({ item, place, switcher, notes, onFailure }: PdfViewerProps) {
  const container = useRef<HTMLDivElement>(null);
  const pdf = useOpenPdf(item.id, container, onFailure);
  const problem = useCitedPlace(pdf, item, place);
  usePaintedHighlights(pdf, item.id);
  const { isFinding, startFinding, stopFinding } = useFinding();
  const showsNotes = useStore(notesOpen);
  useEffect(() => {
    if (document.activeElement?.matches(MIDDLE_PANEL)) container.current?.focus();
  }, []);
  useLayoutEffect(() => {
    if (place.noteLines) notesOpen.set(true);
  }, [place.noteLines]);

  return (
    <div className="pdf">
      <div className="pdf-bar">
        {switcher}
        <span className="grow">{pdf && <PageBox pdf={pdf} />}</span>
        {pdf && <ZoomButtons pdf={pdf} />}
        {pdf && <IconButton icon={Search} label="Find in this PDF" onClick={startFinding} />}
        <IconButton icon={Download} label="Download the original" onClick={() => downloadPdf(item)} />
        <IconButton
          icon={NotebookPen}
          label="Notes and highlights"
          aria-pressed={showsNotes}
          onClick={() => notesOpen.set(!showsNotes)}
        />
      </div>
      {pdf && isFinding && <FindBar pdf={pdf} onClose={stopFinding} />}
      {problem && (
        <p className="alert pdf-alert" role="status">
          {problem}
        </p>
      )}
      <div className="pdf-body">
        <section className="pdf-frame" aria-label="Pages">
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls it */}
          <div ref={container} className="pdf-pages" tabIndex={0}>
            <div className="pdfViewer" />
          </div>
          {!pdf && <p className="loading">Loading…</p>}
          {pdf && <ReturnButton pdf={pdf} />}
          {pdf && <SelectionActions pdf={pdf} item={item} />}
        </section>
        {showsNotes && <div className="pdf-notes">{notes}</div>}
      </div>
    </div>
  );
}

/** Keep whether the bar for finding is open. Ctrl+F opens it, as the browser's own would see only the drawn pages. */
function useFinding() {
  const [isFinding, setFinding] = useState(false);

  function startFinding() {
    flushSync(() => setFinding(true));
    const box = document.getElementById(FIND_BOX_ID) as HTMLInputElement | null;
    box?.focus();
    box?.select();
  }

  const handleKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && event.key === "f";
    const isWritingElsewhere = (event.target as Element).closest("textarea, [contenteditable], dialog") !== null;
    if (!isShortcut || isWritingElsewhere) return;
    event.preventDefault();
    startFinding();
  });
  useEffect(() => {
    addEventListener("keydown", handleKeyDown);
    return () => removeEventListener("keydown", handleKeyDown);
  }, []);

  return { isFinding, startFinding, stopFinding: () => setFinding(false) };
}

/** Finding text in a PDF. */

import { ChevronDown, ChevronUp, X } from "lucide-react";
import { type KeyboardEvent, useEffect, useState } from "react";
import { IconButton } from "../components/Button";
import { useStore } from "../state/store";
import type { OpenPdf } from "./OpenPdf";

/** The id of the box that takes the text. */
export const FIND_BOX_ID = "find-in-pdf";

type FindBarProps = { pdf: OpenPdf; onClose: () => void };

/** A box whose text is found as it is typed. Enter goes to the next match, and with Shift to the previous. */
export function FindBar({ pdf, onClose }: FindBarProps) {
  const [query, setQuery] = useState("");
  const { current, total, isAbsent } = useStore(pdf.matches);
  useEffect(() => () => pdf.stopFinding(), [pdf]);

  function changeQuery(text: string) {
    setQuery(text);
    pdf.find(text);
  }

  function close() {
    onClose();
    pdf.container.focus();
  }

  function handleKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter") pdf.find(query, event.shiftKey ? "previous" : "next");
    if (event.key === "Escape") close();
  }

  let status = "";
  if (query && total > 0) {
    status = `${current} of ${total}`;
  } else if (query && isAbsent) {
    status = "Not found";
  }

  return (
    <div className="pdf-bar">
      <input
        id={FIND_BOX_ID}
        className="grow"
        aria-label="Text to find"
        placeholder="Find in this PDF"
        value={query}
        onChange={(event) => changeQuery(event.target.value)}
        onKeyDown={handleKeyDown}
      />
      <small role="status">{status}</small>
      <IconButton icon={ChevronUp} label="Previous match" repeats onClick={() => pdf.find(query, "previous")} />
      <IconButton icon={ChevronDown} label="Next match" repeats onClick={() => pdf.find(query, "next")} />
      <IconButton icon={X} label="Stop finding" onClick={close} />
    </div>
  );
}

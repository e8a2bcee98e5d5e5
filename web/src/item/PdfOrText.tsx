/** The choice between a PDF's own pages and the text that was drawn from them. */

import { type ReactNode, useState } from "react";
import type { Item } from "../api/types";
import { SegmentedControl } from "../components/SegmentedControl";
import type { CitedPlace } from "../navigation/urls";
import { PdfViewer } from "../pdf/PdfViewer";

type Form = "pdf" | "text";

const FORMS = { pdf: "PDF", text: "Text" };

/** The form that the reader last chose for each PDF, by its item's id. */
const chosenForms = new Map<string, Form>();

type PdfOrTextProps = { item: Item; place: CitedPlace; text: ReactNode; notes: ReactNode };

/** A PDF in its viewer with `notes` beside it, or `text` if that is chosen or if the original cannot be shown. */
export function PdfOrText({ item, place, text, notes }: PdfOrTextProps) {
  const [chosen, setChosen] = useState(chosenForms.get(item.id) ?? "pdf");
  const [failure, setFailure] = useState("");
  const [content, setContent] = useState(item.content);
  const [edition, setEdition] = useState(0);
  if (content !== item.content) {
    // Its file has been read again, so the original is fetched again too.
    setContent(item.content);
    setEdition(edition + 1);
    setFailure("");
  }
  const form = failure ? "text" : chosen;

  function choose(wanted: Form) {
    chosenForms.set(item.id, wanted);
    setChosen(wanted);
    setFailure("");
  }

  const switcher = <SegmentedControl label="Show as" value={form} options={FORMS} onChange={choose} />;
  if (form === "pdf") {
    return (
      <PdfViewer key={edition} item={item} place={place} switcher={switcher} notes={notes} onFailure={setFailure} />
    );
  }
  return (
    <>
      <div className="pdf-bar">{switcher}</div>
      {failure && (
        <p className="alert pdf-alert" role="status">
          The PDF cannot be shown, so here is its text. {failure}
        </p>
      )}
      {text}
    </>
  );
}

/** The controls for a PDF's page and zoom. */

import { MoveHorizontal, Undo2, ZoomIn, ZoomOut } from "lucide-react";
import { type FormEvent, useState } from "react";
import { Button, IconButton } from "../components/Button";
import { notify } from "../state/notices";
import { useStore } from "../state/store";
import type { OpenPdf } from "./OpenPdf";

type ControlProps = { pdf: OpenPdf };

/** Shows the page in view as it is printed, and goes to one that is typed. */
export function PageBox({ pdf }: ControlProps) {
  const page = useStore(pdf.page);
  const [typed, setTyped] = useState<string | null>(null);
  const label = pdf.labelOf(page);

  function goToTypedPage(event: FormEvent) {
    event.preventDefault();
    const name = typed?.trim();
    setTyped(null);
    if (!name) return;
    const wanted = pdf.pageCalled(name);
    if (wanted) {
      pdf.goToPage(wanted);
    } else {
      notify(`This PDF has no page “${name}”.`);
    }
  }

  return (
    <form className="pdf-page-box" onSubmit={goToTypedPage}>
      <input
        aria-label="Page"
        value={typed ?? label}
        onChange={(event) => setTyped(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={() => setTyped(null)}
      />
      <small className="clip">{label === String(page) ? `of ${pdf.pageCount}` : `${page}/${pdf.pageCount}`}</small>
    </form>
  );
}

/** The buttons that zoom out, zoom in and fit the pages to the width. */
export function ZoomButtons({ pdf }: ControlProps) {
  const fitsWidth = useStore(pdf.fitsWidth);
  return (
    <>
      <IconButton icon={ZoomOut} label="Zoom out" repeats onClick={() => pdf.zoomBy(-2)} />
      <IconButton icon={ZoomIn} label="Zoom in" repeats onClick={() => pdf.zoomBy(2)} />
      <IconButton icon={MoveHorizontal} label="Fit to width" aria-pressed={fitsWidth} onClick={() => pdf.setZoom()} />
    </>
  );
}

/** After a link within the PDF has been followed, a button that goes back to it. */
export function ReturnButton({ pdf }: ControlProps) {
  const position = useStore(pdf.beforeLink);
  if (!position) return null;

  const goBack = () => {
    pdf.goTo(position);
    pdf.beforeLink.set(null);
    pdf.container.focus();
  };

  return (
    <Button icon={Undo2} className="pdf-return" onClick={goBack}>
      Back to the link
    </Button>
  );
}

/** pdf.js, set up for the workspace. Its legacy build is the one that also runs in browsers a year or two old. */

// The viewer's module finds the library in a global, so the library comes first.
import {
  AnnotationEditorType,
  AnnotationMode,
  GlobalWorkerOptions,
  getDocument,
  type PDFDocumentLoadingTask,
  VerbosityLevel,
} from "pdfjs-dist/legacy/build/pdf.mjs";
import {
  EventBus,
  LinkTarget,
  PDFFindController,
  PDFLinkService,
  PDFViewer,
} from "pdfjs-dist/legacy/web/pdf_viewer.mjs";
import "pdfjs-dist/legacy/web/pdf_viewer.css";

/** Where `pdfjsFiles.ts` puts what pdf.js fetches. */
const FILES = `${location.origin}/assets/pdfjs`;

GlobalWorkerOptions.workerSrc = `${FILES}/build/pdf.worker.min.mjs`;

/** Start reading a PDF, in a worker of its own. */
export function loadPdf(data: ArrayBuffer): PDFDocumentLoadingTask {
  return getDocument({
    data,
    cMapUrl: `${FILES}/cmaps/`,
    iccUrl: `${FILES}/iccs/`,
    standardFontDataUrl: `${FILES}/standard_fonts/`,
    wasmUrl: `${FILES}/wasm/`,
    verbosity: VerbosityLevel.ERRORS,
  });
}

/**
 * Make a viewer in an element, which lasts until a signal aborts.
 *
 * It is given no scripting manager, so a PDF's scripts never run. Forms and annotations show but cannot be changed.
 */
export function createViewer(container: HTMLDivElement, abortSignal: AbortSignal) {
  const eventBus = new EventBus();
  const linkService = new PDFLinkService({
    eventBus,
    externalLinkTarget: LinkTarget.BLANK,
    externalLinkRel: "noopener noreferrer nofollow",
    ignoreDestinationZoom: true,
  });
  const options = {
    container,
    eventBus,
    linkService,
    findController: new PDFFindController({ eventBus, linkService }),
    annotationMode: AnnotationMode.ENABLE,
    annotationEditorMode: AnnotationEditorType.DISABLE,
    removePageBorders: true,
    imageResourcesPath: `${FILES}/images/`,
    abortSignal,
  };
  const viewer = new PDFViewer(options);
  linkService.setViewer(viewer);
  eventBus.on("annotationlayerrendered", () => nameLinks(container));
  return { viewer, linkService };
}

/** Give the links within a PDF a name for screen readers. They are empty boxes that lie over its text. */
function nameLinks(container: HTMLElement) {
  for (const link of container.querySelectorAll("[data-internal-link] a:not([title], [aria-label])")) {
    link.setAttribute("aria-label", "A place in this PDF");
  }
}

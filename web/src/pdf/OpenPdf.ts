/** A PDF that is open in pdf.js's viewer. This module is loaded on demand, and brings pdf.js with it. */

import type { PDFDocumentProxy } from "pdfjs-dist";
import type { PDFViewer } from "pdfjs-dist/legacy/web/pdf_viewer.mjs";
import { Store } from "../state/store";
import { PageMarks } from "./PageMarks";
import { createViewer, loadPdf } from "./pdfjs";

/** The top left corner of the view, in the units of a page. */
export type Position = { pageNumber: number; left: number; top: number };
/** How many matches a search of the PDF has so far, and which is on show. */
export type Matches = { current: number; total: number; isAbsent: boolean };

const FIT_TO_WIDTH = "page-width";
const NO_MATCHES: Matches = { current: 0, total: 0, isAbsent: false };
/** pdf.js's `FindState.NOT_FOUND`. */
const NOT_FOUND = 1;
/** While the wheel zooms, pages are stretched, and drawn afresh only after this long. */
const WHEEL_REDRAW_MS = 200;
const WHEEL_PIXELS_TO_DOUBLE = 300;

/** Show a PDF in an element until a signal aborts. It resolves once the pages are laid out. */
export async function openPdf(data: ArrayBuffer, container: HTMLDivElement, signal: AbortSignal): Promise<OpenPdf> {
  signal.throwIfAborted();
  const loading = loadPdf(data);
  const { viewer, linkService } = createViewer(container, signal);
  signal.addEventListener("abort", () => {
    viewer.setDocument(null as never); // null is how pdf.js is told to stop drawing, though its types forbid it
    loading.destroy();
  });
  const pdf = await loading.promise;
  const labels = await pdf.getPageLabels().catch(() => null);
  await pdf.getPage(1); // if it is damaged this fails, where the viewer would only stay blank
  await whenOnShow(container);
  signal.throwIfAborted();
  const opened = new OpenPdf(viewer, pdf, labels ?? [], signal);
  const laidOut = new Promise((resolve) => viewer.eventBus.on("pagesinit", resolve));
  linkService.setDocument(pdf);
  viewer.setDocument(pdf);
  await laidOut;
  viewer.setPageLabels(labels);
  return opened;
}

/** What the controls around a viewer can read and do. */
export class OpenPdf {
  /** The page in view, counted from 1. */
  readonly page = new Store(1);
  readonly fitsWidth = new Store(true);
  readonly matches = new Store(NO_MATCHES);
  /** Where the reader is. It is null until the first page is in view. */
  readonly position = new Store<Position | null>(null);
  /** Where the reader was on following a link within the PDF. */
  readonly beforeLink = new Store<Position | null>(null);
  readonly marks: PageMarks;
  readonly pageCount: number;
  #viewer: PDFViewer;
  #labels: string[];

  constructor(viewer: PDFViewer, pdf: PDFDocumentProxy, labels: string[], signal: AbortSignal) {
    this.#viewer = viewer;
    this.#labels = labels;
    this.pageCount = pdf.numPages;
    this.marks = new PageMarks(viewer, pdf);
    this.#followViewer();
    this.#followContainer(signal);
  }

  /** The element that scrolls. */
  get container(): HTMLElement {
    return this.#viewer.container;
  }

  /** The zoom, as a factor or as the name of a fit. */
  get zoom(): string {
    return this.#viewer.currentScaleValue;
  }

  /** Set the zoom to one that was read before. Without one, fit the pages to the width. */
  setZoom(zoom = FIT_TO_WIDTH) {
    this.#viewer.currentScaleValue = zoom;
  }

  /** Zoom in by some steps, or out if they are negative. */
  zoomBy(steps: number) {
    this.#viewer.updateScale({ steps });
  }

  /** Return what is printed on a page, or else its number. */
  labelOf(page: number): string {
    return this.#labels[page - 1] || String(page);
  }

  /** Return the page on which a label is printed, or else the page of that number, or null if there is neither. */
  pageCalled(name: string): number | null {
    const labelled = this.#labels.findIndex((label) => label.toLowerCase() === name.toLowerCase());
    if (labelled >= 0) return labelled + 1;
    const page = Number(name);
    return Number.isInteger(page) && page >= 1 && page <= this.pageCount ? page : null;
  }

  /** Go to the top of a page. */
  goToPage(page: number) {
    this.#viewer.currentPageNumber = page;
  }

  /** Go back to a position, if the PDF still has its page. */
  goTo({ pageNumber, left, top }: Position) {
    if (pageNumber > this.pageCount) return;
    const destArray = [null, { name: "XYZ" }, left, top, null];
    this.#viewer.scrollPageIntoView({ pageNumber, destArray, allowNegativeOffset: true, ignoreDestinationZoom: true });
  }

  /** Mark every match of a text, and go to the first from here, or with `step` to the next or the previous. */
  find(query: string, step?: "next" | "previous") {
    const type = step ? "again" : "";
    this.#viewer.eventBus.dispatch("find", { type, query, highlightAll: true, findPrevious: step === "previous" });
  }

  /** Remove the marks that `find` made. */
  stopFinding() {
    this.#viewer.eventBus.dispatch("findbarclose", {});
    this.matches.set(NO_MATCHES);
  }

  /** Keep the stores current with what the viewer reports. */
  #followViewer() {
    const { eventBus } = this.#viewer;
    eventBus.on("pagechanging", (event: { pageNumber: number }) => this.page.set(event.pageNumber));
    eventBus.on("updateviewarea", (event: { location: Position }) => this.position.set(event.location));
    eventBus.on("scalechanging", (event: { presetValue?: string }) => {
      this.fitsWidth.set(event.presetValue === FIT_TO_WIDTH);
    });
    for (const name of ["updatefindmatchescount", "updatefindcontrolstate"]) {
      eventBus.on(name, (event: { matchesCount: Matches; state?: number }) => {
        this.matches.set({ ...event.matchesCount, isAbsent: event.state === NOT_FOUND });
      });
    }
  }

  /** Act on a change of the container's size, on the wheel with Ctrl (which a pinch also sends), and on links. */
  #followContainer(signal: AbortSignal) {
    const observer = new ResizeObserver(() => this.#fitContainer());
    observer.observe(this.container);
    signal.addEventListener("abort", () => observer.disconnect());

    const zoomByWheel = (event: WheelEvent) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      const scaleFactor = 2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE);
      this.#viewer.updateScale({ scaleFactor, drawingDelay: WHEEL_REDRAW_MS, origin: [event.clientX, event.clientY] });
    };
    this.container.addEventListener("wheel", zoomByWheel, { signal, passive: false });

    const rememberPosition = (event: MouseEvent) => {
      if ((event.target as Element).closest("[data-internal-link]")) this.beforeLink.set(this.position.get());
    };
    this.container.addEventListener("click", rememberPosition, { signal, capture: true });
  }

  /** Fit the pages to the container again, and paint what could not be measured while it was hidden. */
  #fitContainer() {
    if (!this.container.offsetParent || !this.position.get()) return;
    if (this.fitsWidth.get()) this.setZoom();
    this.#viewer.update();
    this.marks.repaint();
  }
}

/** Wait until an element has a size. A narrow screen hides the panels that are not in use. */
function whenOnShow(element: HTMLElement): Promise<void> {
  return new Promise((resolve) => {
    const observer = new ResizeObserver(() => {
      if (element.clientWidth === 0) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(element);
  });
}

/** An embedded PDF, which shows a page at a time. This is loaded, with pdf.js, when one is needed. */

import type { PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { fetchOriginal } from "../item/original";
import { loadPdf } from "../pdf/pdfjs";

/** How many pixels wide a page is drawn. It is sharp in the column of a note, on a dense screen too. */
const PAGE_WIDTH = 1400;

/** Return an element that shows a page of an item's PDF, with buttons to turn it, until a signal aborts. */
export async function pdfPages(id: string, firstPage: number, signal: AbortSignal): Promise<HTMLElement> {
  const data = await (await fetchOriginal(id, signal)).arrayBuffer();
  signal.throwIfAborted();
  const loading = loadPdf(data);
  signal.addEventListener("abort", () => loading.destroy());
  const pdf = await loading.promise;

  const sheet = document.createElement("div");
  const count = document.createElement("span");
  count.role = "status";
  let page = firstPage;

  async function turn(step: number) {
    const wanted = Math.min(Math.max(page + step, 1), pdf.numPages);
    page = wanted;
    const canvas = await drawPage(pdf, wanted);
    if (wanted !== page) return;
    sheet.replaceChildren(canvas);
    count.textContent = `Page ${page} of ${pdf.numPages}`;
  }

  await turn(0);
  const controls = document.createElement("div");
  controls.className = "page-turner";
  controls.append(turningButton("Previous page", "‹", () => turn(-1)));
  controls.append(count);
  controls.append(turningButton("Next page", "›", () => turn(1)));
  const element = document.createElement("div");
  element.append(controls, sheet);
  return element;
}

/** Return a button that shows a sign and is named by a label. */
function turningButton(label: string, sign: string, onClick: () => void): HTMLElement {
  const button = document.createElement("button");
  button.type = "button";
  button.ariaLabel = label;
  button.textContent = sign;
  button.addEventListener("click", onClick);
  return button;
}

/** Draw a page, counted from 1, on a new canvas. */
async function drawPage(pdf: PDFDocumentProxy, number: number): Promise<HTMLCanvasElement> {
  const page = await pdf.getPage(number);
  const viewport = page.getViewport({ scale: PAGE_WIDTH / page.getViewport({ scale: 1 }).width });
  const canvas = document.createElement("canvas");
  canvas.width = viewport.width;
  canvas.height = viewport.height;
  canvas.role = "img";
  canvas.ariaLabel = `Page ${number}`;
  await page.render({ canvas, viewport }).promise;
  return canvas;
}

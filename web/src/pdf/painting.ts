/** Painting marks over the words of a page that has been drawn. */

import { locatedLetters, type Span } from "./matching";
import type { PageSpan } from "./PageTexts";

/** Why words are marked: they are a stored highlight, the passage that a search found, or the very words sought. */
export type MarkKind = "highlight" | "passage" | "hit";
export type Mark = PageSpan & { kind: MarkKind };

/** A text node of a page, with the span of the page's letters that it has and the offset of each. */
type Run = Span & { node: Text; offsets: number[] };

/** Replace the marks on a page. They are placed in shares of its size, so they stay right as it is zoomed. */
export function paintMarks(page: HTMLElement, marks: Mark[]) {
  page.querySelector(".pdf-marks")?.remove();
  const textLayer = page.querySelector(".textLayer");
  if (!textLayer || marks.length === 0) return;
  const layer = document.createElement("div");
  layer.className = "pdf-marks";
  textLayer.before(layer);
  const frame = layer.getBoundingClientRect();
  const runs = runsOf(textLayer);
  const elements = marks.flatMap((mark) => boxesOf(mark, runs).map((box) => markElement(mark.kind, box, frame)));
  layer.append(...elements);
}

/** Return the text nodes of a text layer that have any letters, in order. */
function runsOf(textLayer: Element): Run[] {
  const runs: Run[] = [];
  const walker = document.createTreeWalker(textLayer, NodeFilter.SHOW_TEXT);
  let start = 0;
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    const { offsets } = locatedLetters(node.data);
    if (offsets.length > 0) runs.push({ node, offsets, start, end: start + offsets.length });
    start += offsets.length;
  }
  return runs;
}

/** Return the boxes on the screen that a span covers, one for each of its lines. */
function boxesOf(span: Span, runs: Run[]): DOMRect[] {
  const boxes: DOMRect[] = [];
  for (const run of runs) {
    if (run.end <= span.start || run.start >= span.end) continue;
    const box = rangeIn(run, span).getBoundingClientRect();
    const previous = boxes.at(-1);
    if (previous && continuesLine(previous, box)) {
      boxes[boxes.length - 1] = union(previous, box);
    } else {
      boxes.push(box);
    }
  }
  return boxes;
}

/** Return the part of a run that lies in a span. */
function rangeIn(run: Run, span: Span): Range {
  const range = new Range();
  range.selectNodeContents(run.node);
  if (span.start >= run.start) range.setStart(run.node, run.offsets[span.start - run.start] ?? 0);
  if (span.end <= run.end) range.setEnd(run.node, (run.offsets[span.end - run.start - 1] ?? 0) + 1);
  return range;
}

/** Return whether a box follows another on its line, with no more than a wide space between them. */
function continuesLine(line: DOMRect, box: DOMRect): boolean {
  const middle = box.top + box.height / 2;
  const isLevel = middle > line.top && middle < line.bottom;
  return isLevel && Math.abs(box.left - line.right) < 2 * box.height;
}

/** Return the smallest box that holds two others. */
function union(one: DOMRect, other: DOMRect): DOMRect {
  const left = Math.min(one.left, other.left);
  const top = Math.min(one.top, other.top);
  return new DOMRect(left, top, Math.max(one.right, other.right) - left, Math.max(one.bottom, other.bottom) - top);
}

/** Return the element that paints a box of the screen, within a page's frame. */
function markElement(kind: MarkKind, box: DOMRect, frame: DOMRect): HTMLElement {
  const element = document.createElement("div");
  element.dataset.mark = kind;
  element.style.left = `${(100 * (box.left - frame.left)) / frame.width}%`;
  element.style.top = `${(100 * (box.top - frame.top)) / frame.height}%`;
  element.style.width = `${(100 * box.width) / frame.width}%`;
  element.style.height = `${(100 * box.height) / frame.height}%`;
  return element;
}

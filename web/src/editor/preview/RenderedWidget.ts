/** A piece of the text, shown in the editor as the reading view shows it. */

import type { Line } from "@codemirror/state";
import { type EditorView, WidgetType } from "@codemirror/view";
import { indentOf, withoutIndent } from "../../markdown/indentation";
import { renderMarkdownInto } from "../../markdown/MarkdownView";
import { editedItemId } from "../editedItem";
import { toggleTaskOn } from "../tasks";
import { goToFootnote } from "./links";

/**
 * How a piece stands among the lines.
 *
 * It is within a line, or in place of some lines, or under them. Front matter is in place of the first lines.
 */
export type Placing = "inline" | "block" | "under" | "frontMatter";

/** How long a piece that is being typed keeps its earlier look, as half a formula or diagram would only be an error. */
const REDRAW_DELAY_MS = 300;
const LINE_HEIGHT_GUESS = 28;
const MAX_KNOWN_HEIGHTS = 2000;
/** What handles a click itself. A click anywhere else puts the cursor in the piece's text. */
const CONTROLS = "a[href], input, button, summary, audio, video";

/** What each widget's element must do before it is drawn again or removed. */
const cleanUps = new WeakMap<HTMLElement, { stopRendering: () => void; timer?: number; sizes?: ResizeObserver }>();
/** The heights that pieces have had, by their text, so that one which is drawn again takes its room at once. */
const knownHeights = new Map<string, number>();

/** The widget that renders a piece of Markdown. */
export class RenderedWidget extends WidgetType {
  readonly source: string;
  readonly placing: Placing;
  /** Whether its text is being edited, so that it may change at each key. */
  readonly isEdited: boolean;

  constructor(source: string, placing: Placing, isEdited = false) {
    super();
    this.source = source;
    this.placing = placing;
    this.isEdited = isEdited;
  }

  eq(other: RenderedWidget): boolean {
    return other.source === this.source && other.placing === this.placing;
  }

  get estimatedHeight(): number {
    if (this.placing === "inline") return -1;
    return knownHeights.get(this.source) ?? this.source.split("\n").length * LINE_HEIGHT_GUESS;
  }

  toDOM(view: EditorView): HTMLElement {
    const element: HTMLElement = document.createElement(this.placing === "inline" ? "span" : "div");
    element.className = "cm-rendered";
    element.dataset.placing = this.placing;
    element.addEventListener("mousedown", (event) => enterAtClick(view, element, event));
    this.#draw(view, element);
    return element;
  }

  updateDOM(element: HTMLElement, view: EditorView, earlier: RenderedWidget): boolean {
    const cleanUp = cleanUps.get(element);
    if (!cleanUp || !this.isEdited || !earlier.isEdited || earlier.placing !== this.placing) return false;
    clearTimeout(cleanUp.timer);
    cleanUp.timer = setTimeout(() => this.#draw(view, element), REDRAW_DELAY_MS);
    return true;
  }

  destroy(element: HTMLElement) {
    const cleanUp = cleanUps.get(element);
    clearTimeout(cleanUp?.timer);
    cleanUp?.stopRendering();
    cleanUp?.sizes?.disconnect();
  }

  /** Fill an element with the piece, in place of what it had. */
  #draw(view: EditorView, element: HTMLElement) {
    this.destroy(element);
    const content = document.createElement(element.tagName);
    element.replaceChildren(content);
    element.classList.toggle("cm-nested", indentOf(this.source) !== "");
    const stopRendering = renderMarkdownInto(content, withoutIndent(this.source), {
      itemId: view.state.facet(editedItemId),
      hasFrontMatter: this.placing === "frontMatter",
      onToggleTask: (_edited, line) => toggleTaskOn(view, lineOfPiece(view, element, line)),
      onOuterFootnote: (label) => goToFootnote(view, label),
    });
    const sizes = this.placing === "inline" ? undefined : this.#watchHeight(view, element, content);
    cleanUps.set(element, { stopRendering, sizes });
  }

  /** Tell the editor whenever a picture or diagram arrives and changes the height, and hold its room until then. */
  #watchHeight(view: EditorView, element: HTMLElement, content: HTMLElement): ResizeObserver {
    const heldHeight = knownHeights.get(this.source);
    if (heldHeight) element.style.minHeight = `${heldHeight}px`;
    let firstHeight: number | undefined;
    const sizes = new ResizeObserver(() => {
      const height = content.offsetHeight;
      if (height === 0) return;
      firstHeight ??= height;
      const isLoading = height === firstHeight && height < (heldHeight ?? 0);
      if (isLoading) return;
      element.style.minHeight = "";
      if (knownHeights.size >= MAX_KNOWN_HEIGHTS) knownHeights.clear();
      knownHeights.set(this.source, height);
      view.requestMeasure();
    });
    sizes.observe(content);
    return sizes;
  }
}

/** Return the line of the whole text that has some number in a piece. */
function lineOfPiece(view: EditorView, element: HTMLElement, number: number): Line {
  const { doc } = view.state;
  return doc.line(doc.lineAt(view.posAtDOM(element)).number + number - 1);
}

/** Put the cursor in the text of a piece that is clicked. */
function enterAtClick(view: EditorView, element: HTMLElement, event: MouseEvent) {
  const target = event.target as HTMLElement;
  const isOnScrollBar = target.scrollWidth > target.clientWidth && event.offsetY >= target.clientHeight;
  if (event.button !== 0 || (isOnScrollBar && target.clientHeight > 0)) return;
  event.preventDefault();
  if (target.closest(CONTROLS)) return;
  const start = view.posAtDOM(element);
  const isInPlaceOfLines = element.dataset.placing === "block" || element.dataset.placing === "frontMatter";
  const anchor = isInPlaceOfLines ? clickedPosition(view, start, event) : start;
  view.dispatch({ selection: { anchor }, userEvent: "select.pointer" });
  view.focus();
}

/** Return the place in a block's text that shows as the clicked words, or else the end of the clicked line. */
function clickedPosition(view: EditorView, start: number, event: MouseEvent): number {
  const { doc } = view.state;
  const end = view.lineBlockAt(start).to;
  const lines = (event.target as Element).closest<HTMLElement>("[data-lines]")?.dataset.lines ?? "1";
  const lineNumber = doc.lineAt(start).number + Number.parseInt(lines, 10) - 1;
  const line = doc.line(Math.min(lineNumber, doc.lineAt(end).number));

  const caret = document.caretPositionFromPoint?.(event.clientX, event.clientY);
  const words = caret?.offsetNode instanceof Text ? caret.offsetNode.data : "";
  const index = words.trim() ? doc.sliceString(line.from, end).indexOf(words) : -1;
  if (!caret || index < 0) return line.to;
  return line.from + index + caret.offset;
}

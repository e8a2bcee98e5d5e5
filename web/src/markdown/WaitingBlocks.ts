/** Some blocks of a long text that have not been near the viewport yet. */

import type { Block } from "./blocks";

/** How many characters are rendered at a time. */
const STRETCH_LENGTH = 6000;
/** What a stretch's height is guessed from. */
const LINE_LENGTH = 90;
const LINE_HEIGHT_EM = 1.65;
const GAP_EM = 0.75;

/** An element that keeps the room for a stretch of blocks. It holds their source, so that the browser can find words. */
export class WaitingBlocks {
  readonly blocks: Block[] = [];
  readonly element = document.createElement("div");
  readonly elements = [this.element];
  #length = 0;

  get isFull(): boolean {
    return this.#length >= STRETCH_LENGTH;
  }

  add(block: Block) {
    this.blocks.push(block);
    this.#length += block.source.length;
  }

  /** Fill the element, once all the blocks have been added. */
  prepare() {
    const source = this.blocks.map((block) => block.source).join("\n");
    const lineCount = source.split("\n").length + source.length / LINE_LENGTH / 2;
    this.element.className = "unrendered";
    this.element.textContent = source;
    this.element.style.height = `${lineCount * LINE_HEIGHT_EM + this.blocks.length * GAP_EM}em`;
  }

  /** Say in the element's `data-lines` which lines of the text it stands for. */
  numberLines() {
    const inOrder = this.blocks.filter((block) => block.kind !== "footnote");
    if (inOrder.length > 0) this.element.dataset.lines = `${inOrder[0]?.lines.first}-${inOrder.at(-1)?.lines.last}`;
  }

  /** Return whether any of the element is within the window. */
  isInView(): boolean {
    const { top, bottom } = this.element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }

  remove() {
    this.element.remove();
  }
}

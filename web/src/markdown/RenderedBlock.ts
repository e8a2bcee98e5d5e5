/** The elements that show one block of a text. */

import type { LineRange } from "../navigation/urls";
import type { Block } from "./blocks";
import { drawDiagram } from "./diagrams";
import { Embed, type Surroundings } from "./Embed";
import { linesOfElement } from "./elementLines";
import { drawFormula } from "./formulas";
import { connectLink } from "./links";
import { elementsOf } from "./render";
import { markOfTask } from "./syntax/tasks";

/** A block's elements. They outlast any edit that leaves their HTML the same, though the block may move. */
export class RenderedBlock {
  readonly html: string;
  readonly elements: HTMLElement[];
  block: Block;
  /** The lines that each element shows, counted from the block's first. */
  #ownLines = new Map<HTMLElement, LineRange>();
  /** The line of each task's box, counted in the same way. */
  #boxLines = new Map<HTMLInputElement, number>();
  #life = new AbortController();

  constructor(block: Block, html: string, around: Surroundings) {
    this.block = block;
    this.html = html;
    this.elements = elementsOf(html);
    for (const box of this.#all<HTMLInputElement>("input")) {
      if (box.parentElement) this.#boxLines.set(box, linesOfElement(box.parentElement).first);
    }
    for (const element of this.#all("[data-lines]")) {
      this.#ownLines.set(element, linesOfElement(element));
      delete element.dataset.lines;
    }

    const { signal } = this.#life;
    for (const link of this.#all("a")) connectLink(link, around.itemId, signal);
    for (const formula of this.#all(".maths")) drawFormula(formula);
    for (const diagram of this.#all(".diagram")) drawDiagram(diagram, signal);
    for (const embed of this.#all(".embed")) new Embed(embed, around, signal);
  }

  /** Say in each element's `data-lines` which lines of the whole text it shows. */
  numberLines() {
    const before = this.block.lines.first - 1;
    if (before < 0) return;
    for (const [element, { first, last }] of this.#ownLines) {
      const lines = `${before + first}-${before + last}`;
      if (element.dataset.lines !== lines) element.dataset.lines = lines;
    }
  }

  /** Tick the boxes as the source has them. `whyNoTicks` is "" if the reader can change them. */
  showTasks(whyNoTicks: string) {
    if (this.#boxLines.size === 0) return;
    const lines = this.block.source.split("\n");
    for (const [box, line] of this.#boxLines) {
      const mark = markOfTask(lines[line - 1] ?? "");
      box.checked = mark !== " ";
      box.dataset.mark = mark.toLowerCase();
      box.ariaDisabled = whyNoTicks ? "true" : null;
      box.title = whyNoTicks;
    }
  }

  /** Return the line of the whole text that has a task's box, or null if the box is not this block's. */
  lineOfBox(box: HTMLInputElement): number | null {
    const line = this.#boxLines.get(box);
    return line ? this.block.lines.first - 1 + line : null;
  }

  /** Take the elements away, and stop keeping them current. */
  remove() {
    this.#life.abort();
    for (const element of this.elements) element.remove();
  }

  /** Return the elements that match a selector, among the block's own and within them. */
  #all<Found extends HTMLElement>(selector: string): Found[] {
    const found = this.elements.flatMap((element) => [element, ...element.querySelectorAll(selector)]);
    return found.filter((element) => element.matches(selector)) as Found[];
  }
}

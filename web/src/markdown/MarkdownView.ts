/** Showing Markdown in an element. The reading view, the editor's previews, embeds and the chat all use this. */

import { itemUrl, type LineRange } from "../navigation/urls";
import { notify } from "../state/notices";
import { type Block, divide } from "./blocks";
import type { Surroundings } from "./Embed";
import { followLink } from "./links";
import { RenderedBlock } from "./RenderedBlock";
import { blockHtml } from "./render";
import { newEnv } from "./syntax/rules";
import { withTaskToggled } from "./syntax/tasks";
import { WaitingBlocks } from "./WaitingBlocks";

export type MarkdownOptions = {
  /** The item that the text belongs to, from which its links are resolved. */
  itemId?: string;
  /** Whether a leading `---` block holds properties, as only that of an item's whole text does. */
  hasFrontMatter?: boolean;
  /** Whether each block says in `data-lines` which lines of the text it shows. */
  numbersLines?: boolean;
  /** Takes the whole text after a task is ticked or unticked, and the task's line. Without it, none can be. */
  onToggleTask?: (edited: string, line: number) => void;
  /** For a piece of a longer text: goes to a footnote that the piece refers to and does not have. */
  onOuterFootnote?: (label: string) => void;
  /** What to tell someone who tries to tick a task that cannot be. */
  whyNoTicks?: string;
};

type Part = RenderedBlock | WaitingBlocks;

/** An item's text of more characters is rendered only as it comes near the viewport. */
const LONG_TEXT = 50_000;
const NEAR_VIEWPORT = { rootMargin: "1500px", scrollMargin: "1500px" };

/** Render a piece of Markdown into an element. It returns the function to call when the element is done with. */
export function renderMarkdownInto(element: HTMLElement, text: string, options: MarkdownOptions = {}): () => void {
  const view = new MarkdownView(element, options);
  view.show(text);
  return () => view.destroy();
}

/** Markdown in an element. When the text changes, only the blocks that differ are replaced. */
export class MarkdownView {
  options: MarkdownOptions;
  #element: HTMLElement;
  #around: Surroundings;
  #text = "";
  #env = newEnv(false);
  #parts: Part[] = [];
  #life = new AbortController();
  #nearness = new IntersectionObserver((entries) => this.#renderNear(entries), NEAR_VIEWPORT);

  /** `outer` is given for an embedded note. */
  constructor(element: HTMLElement, options: MarkdownOptions, outer?: Pick<Surroundings, "within" | "nested">) {
    this.options = options;
    this.#element = element;
    const { within, nested } = outer ?? { within: [itemUrl(options.itemId ?? "")], nested: new Set() };
    this.#around = {
      itemId: options.itemId,
      within,
      nested,
      createView(body, itemId, innerWithin) {
        const whyNoTicks = "Open the embedded note to tick its tasks.";
        return new MarkdownView(body, { itemId, whyNoTicks }, { within: innerWithin, nested });
      },
    };
    element.classList.add("markdown");
    element.addEventListener("click", (event) => this.#handleClick(event), { signal: this.#life.signal });
  }

  /** Show a text in place of the last. */
  show(text: string) {
    if (text === this.#text) return;
    const { itemId, hasFrontMatter = false } = this.options;
    const { blocks, env } = divide(text, itemId !== undefined, hasFrontMatter);
    const addedLines = text.split("\n").length - this.#text.split("\n").length;
    this.#text = text;
    this.#env = { ...env, hasOuterFootnotes: this.options.onOuterFootnote !== undefined };

    const earlier = this.#parts.filter((part) => part instanceof RenderedBlock);
    const isLong = itemId !== undefined && text.length > LONG_TEXT;
    const parts = this.#partsFor(blocks, earlier, isLong ? wasShownAmong(earlier, blocks, addedLines) : () => true);
    const kept = new Set(parts);
    for (const part of this.#parts) {
      if (!kept.has(part)) part.remove();
    }
    this.#parts = parts;
    this.#nearness.disconnect();
    for (const part of parts) this.#prepare(part);
    placeInOrder(this.#element, parts);
    this.#renderWaiting((waiting) => waiting.isInView());
  }

  /** Render the blocks on some lines of a long text, wherever the viewport is. */
  renderLines({ first, last }: LineRange) {
    this.#renderWaiting(({ blocks }) => blocks.some(({ lines }) => lines.first <= last && lines.last >= first));
  }

  /** Empty the element, and stop keeping it current. */
  destroy() {
    this.#life.abort();
    this.#nearness.disconnect();
    for (const part of this.#parts) part.remove();
    this.#parts = [];
  }

  /** Return the parts that show some blocks. Earlier ones are used again wherever the HTML is the same. */
  #partsFor(blocks: Block[], earlier: RenderedBlock[], isWanted: (block: Block) => boolean): Part[] {
    const unused = Map.groupBy(earlier, (part) => part.html);
    const parts: Part[] = [];
    for (const block of blocks) {
      if (!isWanted(block)) {
        addToWaiting(parts, block);
        continue;
      }
      const html = blockHtml(block, this.#env);
      const part = unused.get(html)?.shift() ?? new RenderedBlock(block, html, this.#around);
      part.block = block;
      parts.push(part);
    }
    return parts;
  }

  /** Bring a part's line numbers and ticks up to date, or have it rendered when it comes near. */
  #prepare(part: Part) {
    if (this.options.numbersLines) part.numberLines();
    if (part instanceof RenderedBlock) {
      part.showTasks(this.#whyNoTicks());
    } else {
      part.prepare();
      this.#nearness.observe(part.element);
    }
  }

  #renderNear(entries: IntersectionObserverEntry[]) {
    const near = new Set(entries.filter((entry) => entry.isIntersecting).map((entry) => entry.target));
    this.#renderWaiting((waiting) => near.has(waiting.element));
  }

  /** Render those of the waiting blocks that pass a test. */
  #renderWaiting(isWanted: (waiting: WaitingBlocks) => boolean) {
    const wanted = this.#parts.filter((part) => part instanceof WaitingBlocks).filter(isWanted);
    for (const waiting of wanted) {
      const rendered = this.#partsFor(waiting.blocks, [], () => true);
      for (const part of rendered) this.#prepare(part);
      this.#nearness.unobserve(waiting.element);
      waiting.element.replaceWith(...rendered.flatMap((part) => part.elements));
      this.#parts.splice(this.#parts.indexOf(waiting), 1, ...rendered);
    }
  }

  #whyNoTicks(): string {
    if (this.options.onToggleTask) return "";
    return this.options.whyNoTicks ?? "This task cannot be ticked here.";
  }

  /** Act on a click on a task's box, a footnote's mark or a link. An embedded note acts on its own. */
  #handleClick(event: MouseEvent) {
    const clicked = (event.target as Element).closest<HTMLElement>("a[href], input");
    if (clicked?.closest(".markdown") !== this.#element) return;
    const { toFootnote, fromFootnote, outerFootnote } = clicked.dataset;
    if (clicked instanceof HTMLInputElement) {
      this.#toggleTask(event, clicked);
    } else if (outerFootnote) {
      event.preventDefault();
      this.options.onOuterFootnote?.(outerFootnote);
    } else if (toFootnote || fromFootnote) {
      event.preventDefault();
      this.#goToFootnoteLink(Number(toFootnote ?? fromFootnote), toFootnote ? "from" : "to");
    } else {
      followLink(event, clicked, this.options.itemId);
    }
  }

  #toggleTask(event: MouseEvent, box: HTMLInputElement) {
    if (!this.options.onToggleTask) {
      event.preventDefault();
      notify(this.#whyNoTicks());
      return;
    }
    const rendered = this.#parts.filter((part) => part instanceof RenderedBlock);
    const line = rendered.map((part) => part.lineOfBox(box)).find(Boolean);
    if (line) this.options.onToggleTask(withTaskToggled(this.#text, line), line);
  }

  /** Bring the link that leads to a footnote, or the one that leads back from it, into view, and give it the focus. */
  #goToFootnoteLink(number: number, direction: "to" | "from") {
    this.#renderWaiting(({ blocks }) => blocks.some((block) => block.footnotes.includes(number)));
    const links = this.#element.querySelectorAll<HTMLElement>(`[data-${direction}-footnote="${number}"]`);
    const link = [...links].find((each) => each.closest(".markdown") === this.#element);
    link?.scrollIntoView({ block: "center" });
    link?.focus({ preventScroll: true });
  }
}

/**
 * Return a test of whether one of a text's blocks is among some that were rendered before the text was edited.
 *
 * It is if it has a source of theirs that no other block has, or is where one of them was or has been pushed to.
 */
function wasShownAmong(rendered: RenderedBlock[], blocks: Block[], addedLines: number): (block: Block) => boolean {
  const firstLines = new Set(rendered.map((part) => part.block.lines.first));
  const sources = new Set(rendered.map((part) => part.block.source));
  const withSource = Map.groupBy(blocks, (block) => block.source);
  return ({ source, lines }) => {
    if (sources.has(source) && withSource.get(source)?.length === 1) return true;
    return firstLines.has(lines.first) || firstLines.has(lines.first - addedLines);
  };
}

/** Add a block to the waiting ones that end some parts, or start another stretch of them. */
function addToWaiting(parts: Part[], block: Block) {
  const last = parts.at(-1);
  const waiting = last instanceof WaitingBlocks && !last.isFull ? last : new WaitingBlocks();
  if (waiting !== last) parts.push(waiting);
  waiting.add(block);
}

/** Make the parts' elements the children of another. Those that are in their place already are not touched. */
function placeInOrder(parent: HTMLElement, parts: Part[]) {
  let next = parent.firstElementChild;
  for (const element of parts.flatMap((part) => part.elements)) {
    if (element === next) {
      next = element.nextElementSibling;
    } else {
      parent.insertBefore(element, next);
    }
  }
}

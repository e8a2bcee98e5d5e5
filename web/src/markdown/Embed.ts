/** Showing what `![[name]]` embeds: a picture, a PDF, or all or some of a note or a file of code. */

import type { Item } from "../api/types";
import { loadCode } from "../components/ErrorBoundary";
import { displayName } from "../format/text";
import { isPdf } from "../item/status";
import type { Linked } from "../navigation/findLinked";
import { itemUrl, type Place } from "../navigation/urls";
import { errorMessage } from "../state/notices";
import { embeddedText } from "./embeddedText";
import { isPlainType } from "./itemText";
import { setAddress } from "./links";
import { watchItem, watchLink } from "./lookups";
import { showPicture } from "./pictures";
import { labelOfTarget } from "./syntax/wikiLinks";

/** What shows an embedded note's text. */
export type InnerView = { show(text: string): void; destroy(): void };

/** Where an embed stands. */
export type Surroundings = {
  /** The item whose text holds it. */
  itemId?: string;
  /** The addresses of what is being shown around it, from the outermost text inwards. */
  within: string[];
  /** The embeds within embeds that are on show, anywhere in the outermost text. */
  nested: Set<Embed>;
  /** Makes the view of an embedded note. */
  createView(element: HTMLElement, itemId: string, within: string[]): InnerView;
};

/** Notes that all embed each other would otherwise multiply at each level. */
const MOST_NESTED = 50;
/** The type of a base, a canvas or a drawing, of which only the words are read. */
const OBSIDIAN_VIEW = "application/x-canvas+json";

/** An embed, which follows its item until a signal aborts. */
export class Embed {
  #element: HTMLElement;
  #around: Surroundings;
  #target: string;
  /** Ends the following of the item that the name meant before. */
  #following = new AbortController();
  /** Ends what was last shown. */
  #showing = new AbortController();
  #shownEdition = "";
  #view: InnerView | undefined;

  constructor(element: HTMLElement, around: Surroundings, signal: AbortSignal) {
    this.#element = element;
    this.#around = around;
    this.#target = element.dataset.embed ?? "";
    signal.addEventListener("abort", () => this.#end());
    watchLink(this.#target, around.itemId, signal, (linked) => this.#follow(linked), this.#fail);
  }

  #fail = (error: Error) => this.#say(`cannot be shown. ${errorMessage(error)}`);

  #end() {
    this.#following.abort();
    this.#clear();
  }

  #clear() {
    this.#showing.abort();
    this.#showing = new AbortController();
    this.#shownEdition = "";
    this.#view?.destroy();
    this.#view = undefined;
    this.#around.nested.delete(this);
  }

  /** Show the item that the name now means. */
  #follow(linked: Linked | null) {
    this.#end();
    this.#following = new AbortController();
    if (linked) {
      watchItem(linked.id, this.#following.signal, (item) => this.#show(item, linked), this.#fail);
    } else {
      this.#say("was not found.");
    }
  }

  #show(item: Item | undefined, { place, symbol }: Linked) {
    if (!item) {
      this.#say("was not found.");
      return;
    }
    const url = itemUrl(item.id, place);
    if (item.content_type.startsWith("image/") || isPdf(item)) {
      this.#showOriginal(item, place);
    } else if (item.content_type === OBSIDIAN_VIEW) {
      this.#say("is a view that only Obsidian can show.", itemUrl(item.id));
    } else if (symbol || (isPlainType(item.content_type) && item.content_type !== "text/plain")) {
      this.#say("cannot be shown within a note.", url);
    } else if (this.#around.within.includes(url)) {
      this.#say("is embedded in itself, so it is not shown again.", url);
    } else if (!this.#view && this.#isNested() && this.#around.nested.size >= MOST_NESTED) {
      this.#say("is not shown, as too many notes are embedded in each other.", url);
    } else {
      this.#showText(item, place);
    }
  }

  #isNested(): boolean {
    return this.#around.within.length > 1;
  }

  /** Show a picture or a PDF, unless this edition of it is on show already. */
  async #showOriginal(item: Item, place?: Place) {
    if (this.#shownEdition === item.updated) return;
    this.#clear();
    this.#shownEdition = item.updated;
    const { signal } = this.#showing;
    try {
      if (isPdf(item)) {
        const { pdfPages } = await loadCode(import("./pdfPages"));
        const pages = await pdfPages(item.id, place?.page ?? 1, signal);
        if (!signal.aborted) this.#frame(item, place, pages);
      } else {
        await showPicture(this.#element, item, this.#element.dataset.label ?? "", signal);
      }
    } catch (error) {
      if (!signal.aborted) this.#say(`cannot be shown. ${errorMessage(error)}`, itemUrl(item.id));
    }
  }

  #showText(item: Item, place?: Place) {
    const text = embeddedText(item, place);
    if (text === null) {
      this.#say("names no heading or block of that note.", itemUrl(item.id));
      return;
    }
    if (!this.#view) {
      const body = document.createElement("div");
      this.#frame(item, place, body);
      if (this.#isNested()) this.#around.nested.add(this);
      this.#view = this.#around.createView(body, item.id, [...this.#around.within, itemUrl(item.id, place)]);
    }
    this.#view.show(text);
  }

  /** Show something under a link to where it comes from. */
  #frame(item: Item, place: Place | undefined, body: HTMLElement) {
    const heading = place?.anchor?.startsWith("^") ? undefined : place?.anchor;
    const title = heading ? labelOfTarget(`${displayName(item)}#${heading}`) : displayName(item);
    this.#element.className = "embed framed";
    this.#element.replaceChildren(linkTo(itemUrl(item.id, place), title), body);
  }

  /** Show a plain line that starts with the embed's name, which is a link if there is somewhere to go. */
  #say(words: string, url?: string) {
    this.#clear();
    const name = `“${labelOfTarget(this.#target)}”`;
    this.#element.className = "embed unshown";
    this.#element.replaceChildren(url ? linkTo(url, name) : name, ` ${words}`);
  }
}

/** Return a link to an address in the workspace. */
function linkTo(url: string, label: string): HTMLElement {
  const link = document.createElement("a");
  link.textContent = label;
  setAddress(link, url);
  return link;
}

/** Knowing which of the links in view lead to no item. */

import { watchLink } from "../../markdown/lookups";

type Watch = { isMissing: boolean; isUsed: boolean; stop: AbortController };

/** Watches the targets that it is asked about, and says when an answer changes. */
export class MissingLinks {
  readonly fromId: string;
  #onChange: () => void;
  #watches = new Map<string, Watch>();

  constructor(fromId: string, onChange: () => void) {
    this.fromId = fromId;
    this.#onChange = onChange;
  }

  /** Return whether a target is known to be missing. */
  has(target: string): boolean {
    const watch = this.#watches.get(target) ?? this.#startWatching(target);
    watch.isUsed = true;
    return watch.isMissing;
  }

  /** Stop watching the targets that have not been asked about since the last call. */
  dropUnused() {
    for (const [target, watch] of this.#watches) {
      if (!watch.isUsed) {
        watch.stop.abort();
        this.#watches.delete(target);
      }
      watch.isUsed = false;
    }
  }

  destroy() {
    for (const watch of this.#watches.values()) watch.stop.abort();
  }

  #startWatching(target: string): Watch {
    const watch = { isMissing: false, isUsed: true, stop: new AbortController() };
    watchLink(target, this.fromId, watch.stop.signal, (linked) => {
      const hasChanged = watch.isMissing !== (linked === null);
      watch.isMissing = linked === null;
      // An answer from the cache comes at once, before anyone has been told otherwise.
      if (hasChanged && this.#watches.has(target)) this.#onChange();
    });
    this.#watches.set(target, watch);
    return watch;
  }
}

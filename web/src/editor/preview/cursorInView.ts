/** Keeping the cursor in view while the pictures, diagrams and embeds above it arrive and push it down. */

import { EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

/** For how long after a key the view follows the cursor. */
const FOLLOWING_MS = 5000;
/** The events with which someone starts to look elsewhere. */
const LOOKING_AWAY = ["wheel", "pointerdown"];

/** Brings the cursor back into view when the text's height changes soon after a key, unless the writer has scrolled. */
class CursorFollower {
  #followsUntil = 0;
  #life = new AbortController();

  constructor() {
    const options = { capture: true, passive: true, signal: this.#life.signal };
    for (const type of LOOKING_AWAY) addEventListener(type, () => this.#stop(), options);
  }

  update({ view, transactions, heightChanged }: ViewUpdate) {
    for (const { selection, scrollIntoView } of transactions) {
      if (scrollIntoView) {
        this.#followsUntil = performance.now() + FOLLOWING_MS;
      } else if (selection) {
        this.#stop();
      }
    }
    // No transaction may start during an update.
    if (heightChanged && transactions.length === 0) queueMicrotask(() => this.#follow(view));
  }

  destroy() {
    this.#life.abort();
    this.#stop();
  }

  #stop() {
    this.#followsUntil = 0;
  }

  #follow(view: EditorView) {
    if (!view.hasFocus || performance.now() >= this.#followsUntil) return;
    view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head) });
  }
}

/** The extension that keeps the cursor in view. */
export const cursorInView = ViewPlugin.fromClass(CursorFollower);

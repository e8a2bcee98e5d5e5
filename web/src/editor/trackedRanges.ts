/** Keeping track of a stretch of the text while the server is asked what belongs there. */

import { type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const rangesByView = new WeakMap<EditorView, Set<TrackedRange>>();

/** A stretch of the text that moves with the edits around it. What is typed at either end stays outside it. */
export class TrackedRange {
  from: number;
  to: number;
  #view: EditorView;
  #text: string;

  constructor(view: EditorView, from: number, to: number) {
    this.from = from;
    this.to = to;
    this.#view = view;
    this.#text = view.state.sliceDoc(from, to);
    rangesByView.get(view)?.add(this);
  }

  /** Whether its editor is still open, and it has not been released. */
  get isTracked(): boolean {
    return rangesByView.get(this.#view)?.has(this) ?? false;
  }

  /** Whether it is still tracked and has the text that it started with. */
  get isIntact(): boolean {
    return this.isTracked && this.#view.state.sliceDoc(this.from, this.to) === this.#text;
  }

  /** Put a text in its place, or after it if it has been edited. A cursor that is there goes past the new text. */
  replace(insert: string, userEvent: string) {
    const { state } = this.#view;
    const changes = state.changes({ from: this.isIntact ? this.from : this.to, to: this.to, insert });
    const { from, to } = state.selection.main;
    const isCursorHere = from >= this.from && to <= this.to;
    const selection = isCursorHere ? { anchor: changes.mapPos(this.to, 1) } : undefined;
    this.#view.dispatch({ changes, selection, userEvent });
  }

  /** Stop tracking it. */
  release() {
    rangesByView.get(this.#view)?.delete(this);
  }
}

/** The extension that moves the tracked ranges at each edit. */
export const trackedRanges = ViewPlugin.define((view) => {
  const ranges = new Set<TrackedRange>();
  rangesByView.set(view, ranges);
  return {
    update({ changes }: ViewUpdate) {
      for (const range of ranges) {
        range.to = changes.mapPos(range.to, -1);
        range.from = Math.min(changes.mapPos(range.from, 1), range.to);
      }
    },
    destroy: () => rangesByView.delete(view),
  };
});

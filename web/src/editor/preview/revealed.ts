/** The parts of the text that show their markup, because the writer is there. */

import { searchPanelOpen } from "@codemirror/search";
import { type EditorState, type Extension, type SelectionRange, StateEffect, StateField } from "@codemirror/state";
import { EditorView, ViewPlugin } from "@codemirror/view";

const MAIN_MOUSE_BUTTON = 0;
const PRESS_EVENTS = ["mousedown", "mouseup", "dragend", "contextmenu", "keydown"] as const;

type Attention = { isFocused: boolean; isMousePressed: boolean; ranges: readonly SelectionRange[] };

const NOWHERE: readonly SelectionRange[] = [];

const setFocused = StateEffect.define<boolean>();
const setMousePressed = StateEffect.define<boolean>();

/** Where the writer is. It stays put while the mouse is pressed, so that no text moves under the pointer. */
export const attention = StateField.define<Attention>({
  create: () => ({ isFocused: false, isMousePressed: false, ranges: NOWHERE }),
  update(earlier, transaction) {
    let { isFocused, isMousePressed, ranges } = earlier;
    for (const effect of transaction.effects) {
      if (effect.is(setFocused)) isFocused = effect.value;
      if (effect.is(setMousePressed)) isMousePressed = effect.value;
    }
    if (!isMousePressed || transaction.docChanged) {
      const isSearching = searchPanelOpen(transaction.startState);
      ranges = isFocused || isSearching ? transaction.newSelection.ranges : NOWHERE;
    }
    return { isFocused, isMousePressed, ranges };
  },
});

/** Watches the whole page's mouse, as a press elsewhere takes the focus, and what is under the editor would move. */
const mouseWatcher = ViewPlugin.define((view) => {
  function handleEvent(event: MouseEvent | KeyboardEvent) {
    const isPressed = event instanceof MouseEvent && event.type === "mousedown" && event.button === MAIN_MOUSE_BUTTON;
    if (isPressed !== view.state.field(attention).isMousePressed) {
      view.dispatch({ effects: setMousePressed.of(isPressed) });
    }
  }

  const listening = new AbortController();
  for (const name of PRESS_EVENTS) {
    addEventListener(name, handleEvent, { capture: true, signal: listening.signal });
  }
  return { destroy: () => listening.abort() };
});

/** The extension that keeps `attention` current. */
export const attentionTracking: Extension = [
  attention,
  mouseWatcher,
  // CodeMirror's own effect for a change of focus is dropped if another transaction comes first.
  EditorView.updateListener.of(({ view }) => queueMicrotask(() => followFocus(view))),
];

/** Record whether the editor has the page's focus. It keeps that while another window is in front. */
function followFocus(view: EditorView) {
  const isFocused = view.root.activeElement === view.contentDOM;
  const recorded = view.state.field(attention, false);
  if (recorded && recorded.isFocused !== isFocused) view.dispatch({ effects: setFocused.of(isFocused) });
}

/** Return whether the writer's cursor or selection touches a stretch of the text. */
export function isRevealed(state: EditorState, from: number, to: number): boolean {
  return state.field(attention).ranges.some((range) => range.from <= to && range.to >= from);
}

/** Return whether the writer has moved between two states. */
export function hasMoved(before: EditorState, after: EditorState): boolean {
  return before.field(attention, false)?.ranges !== after.field(attention).ranges;
}

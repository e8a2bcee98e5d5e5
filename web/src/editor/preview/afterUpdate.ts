/** Acting on the editor once an update is over. */

import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/**
 * Return an extension that calls `act` after each change of the text or of what is in view, before the next paint.
 *
 * A listener may not dispatch at once: a command that measures the text causes updates, and its own would then be stale.
 */
export function afterTextOrViewChanges(act: (view: EditorView) => void): Extension {
  return EditorView.updateListener.of(({ view, docChanged, viewportChanged }) => {
    if (docChanged || viewportChanged) queueMicrotask(() => act(view));
  });
}

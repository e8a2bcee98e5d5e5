/** The keys that a writer expects. */

import { type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { toggleBold, toggleItalic } from "./emphasis";
import { nestItems, unnestItems } from "./listNesting";
import { attention } from "./preview/revealed";
import { toggleSelectedTasks } from "./tasks";

const UNTIL_NEXT_KEY_MS = 3_600_000;

/** The extension with the keys for emphasis, tasks and lists. After Esc, Tab always moves the focus. */
export const writingKeys: Extension = [
  Prec.high(
    keymap.of([
      { key: "Mod-b", run: toggleBold },
      { key: "Mod-i", run: toggleItalic },
      { key: "Mod-Enter", run: toggleSelectedTasks },
      { key: "Tab", run: nestItems, shift: unnestItems },
    ]),
  ),
  // Someone who tabs through the page goes on through the editor, even if its cursor is in a list.
  EditorView.domEventObservers({
    focus(_event, view) {
      if (!view.state.field(attention).isMousePressed) view.setTabFocusMode(UNTIL_NEXT_KEY_MS);
    },
    mousedown: (_event, view) => view.setTabFocusMode(false),
  }),
];

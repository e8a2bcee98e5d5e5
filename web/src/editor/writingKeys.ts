/** The keys that a writer expects. */

import { deleteMarkupBackward, insertNewlineContinueMarkupCommand } from "@codemirror/lang-markdown";
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { codeFences } from "./codeFences";
import { toggleBold, toggleItalic } from "./emphasis";
import { nestItems, unnestItems } from "./listNesting";
import { attention } from "./preview/revealed";
import { selectNextCell, selectPreviousCell } from "./tableCells";
import { toggleSelectedTasks } from "./tasks";

const UNTIL_NEXT_KEY_MS = 3_600_000;

const continueMarkup = insertNewlineContinueMarkupCommand({ nonTightLists: false });

/** The extension with the keys for emphasis, tasks, lists, tables and code. After Esc, Tab always moves the focus. */
export const writingKeys: Extension = [
  codeFences,
  Prec.high(
    keymap.of([
      { key: "Mod-b", run: toggleBold },
      { key: "Mod-i", run: toggleItalic },
      { key: "Mod-Enter", run: toggleSelectedTasks },
      { key: "Enter", run: continueOrEndList },
      { key: "Backspace", run: deleteMarkupBackward },
      { key: "Tab", run: selectNextCell, shift: selectPreviousCell },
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

/** Start the next item of a list or line of a quote. An empty item ends its list, with the blank line that this needs. */
function continueOrEndList(view: EditorView): boolean {
  if (view.state.readOnly || !continueMarkup(view)) return false;
  const { doc, selection } = view.state;
  const line = doc.lineAt(selection.main.head);
  const touchesList = line.length === 0 && line.number > 1 && doc.line(line.number - 1).length > 0;
  if (touchesList) view.dispatch(view.state.replaceSelection("\n"), { userEvent: "input", scrollIntoView: true });
  return true;
}

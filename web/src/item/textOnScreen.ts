/** Looking at an item's text as it is on the screen, whether it is being edited or read. */

import { EditorView } from "@codemirror/view";
import { linesOfElement } from "../markdown/elementLines";
import { CONTENT_EDITOR, ITEM_TEXT } from "../navigation/itemParts";

/** Return the editor of the item's content within an element, if that is on show. */
export function editorIn(page: HTMLElement | null): EditorView | null {
  const element = page?.querySelector<HTMLElement>(CONTENT_EDITOR);
  return element?.offsetParent ? EditorView.findFromDOM(element) : null;
}

/** Return the number of the content's line that is at some height of the window, or 0 if that is above the text. */
export function lineAtHeight(page: HTMLElement, height: number): number {
  const editor = editorIn(page);
  if (!editor) return lineOfBlockAt(page, height);
  if (height < editor.documentTop) return 0;
  const block = editor.lineBlockAtHeight(height - editor.documentTop);
  return editor.state.doc.lineAt(block.from).number;
}

/** Return the first line of the last rendered block that starts above some height. */
function lineOfBlockAt(page: HTMLElement, height: number): number {
  const blocks = page.querySelectorAll<HTMLElement>(`${ITEM_TEXT} > .markdown > [data-lines]`);
  let above = -1;
  let below = blocks.length;
  while (below - above > 1) {
    const middle = Math.floor((above + below) / 2);
    if (blocks.item(middle).getBoundingClientRect().top <= height) {
      above = middle;
    } else {
      below = middle;
    }
  }
  return above < 0 ? 0 : linesOfElement(blocks.item(above)).first;
}

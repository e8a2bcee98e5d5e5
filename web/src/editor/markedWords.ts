/** Marking a search's words in an editor. */

import { type Extension, type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

const MARK = Decoration.mark({ tagName: "mark" });

/** Gives the pattern of the words to mark, which must be global, or null to mark none. */
export const setMarkedWords = StateEffect.define<RegExp | null>();

/** The pattern of the words that are marked. The marks go once the user changes the text. */
const markedPattern = StateField.define<RegExp | null>({
  create: () => null,
  update(pattern, transaction) {
    for (const effect of transaction.effects) {
      if (effect.is(setMarkedWords)) return effect.value;
    }
    const isEdit = transaction.isUserEvent("input") || transaction.isUserEvent("delete");
    return isEdit ? null : pattern;
  },
});

/** The extension that marks the words which `setMarkedWords` names. */
export const markedWords: Extension = [markedPattern, EditorView.decorations.of(marksInView)];

/** Return a mark for each of the words in the part of the text that is drawn. */
function marksInView(view: EditorView): DecorationSet {
  const pattern = view.state.field(markedPattern);
  if (!pattern) return Decoration.none;
  const { from, to } = view.viewport;
  const marks: Range<Decoration>[] = [];
  for (const match of view.state.sliceDoc(from, to).matchAll(pattern)) {
    const start = from + match.index;
    marks.push(MARK.range(start, start + match[0].length));
  }
  return Decoration.set(marks);
}

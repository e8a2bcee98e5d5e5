/** The CodeMirror extensions that make up the editor. */

import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { syntaxHighlighting } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension, type Range } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { findLanguage } from "../markdown/languages";
import type { LineRange } from "../navigation/urls";
import { suggestWorks } from "./citationCompletion";
import { editedItemId } from "./editedItem";
import { imageUploads } from "./imageUploads";
import { markedWords } from "./markedWords";
import { noteLanguage } from "./noteSyntax";
import { linesKeptAsText } from "./preview/blocks";
import { livePreview } from "./preview/livePreview";
import { trackedRanges } from "./trackedRanges";
import { suggestLinks, wikiLinkEnterKey } from "./wikiLinkCompletion";
import { writingKeys } from "./writingKeys";

/** The nonce with which the content security policy lets CodeMirror add its style sheet. */
const STYLE_NONCE = document.querySelector<HTMLMetaElement>("meta[name=style-nonce]")?.content ?? "";

/** The pixels that are kept in view above and below a match, so that the panel for finding does not hide it. */
const ROOM_AROUND_MATCH = 160;

/** The pixels that are kept in view around the cursor, so that the line being typed is never at the very edge. */
const ROOM_AROUND_CURSOR = { x: 5, y: 80 };

/** Holds `markCitedLines`, so that other lines can be marked without losing what can be undone. */
export const citedLinesSlot = new Compartment();

type EditorOptions = {
  itemId: string;
  label: string;
  /** The content type of the code, or null for Markdown. */
  codeType: string | null;
  placeholder: string;
  readOnly: boolean;
};

/** Return all the extensions for one editor. */
export function editorExtensions(options: EditorOptions): Extension[] {
  const { codeType } = options;
  const isProse = codeType === null;
  return [
    isProse ? proseExtensions(options.itemId) : codeExtensions(codeType),
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
    search({ top: true, scrollToMatch: (match) => EditorView.scrollIntoView(match, { yMargin: ROOM_AROUND_MATCH }) }),
    EditorView.cursorScrollMargin.of(ROOM_AROUND_CURSOR),
    markedWords,
    syntaxHighlighting(classHighlighter),
    citedLinesSlot.of([]),
    EditorView.domEventHandlers({ beforeinput: insertTypedText }),
    placeholder(options.placeholder),
    EditorState.readOnly.of(options.readOnly),
    EditorView.cspNonce.of(STYLE_NONCE),
    EditorView.contentAttributes.of({ "aria-label": options.label, tabindex: "0", spellcheck: String(isProse) }),
  ];
}

/** Return the extensions for an item's Markdown: its preview, completion, images and keys. */
function proseExtensions(itemId: string): Extension {
  return [
    editedItemId.of(itemId),
    noteLanguage,
    livePreview,
    trackedRanges,
    autocompletion({ override: [suggestLinks, suggestWorks], icons: false }),
    wikiLinkEnterKey(),
    imageUploads,
    writingKeys,
    EditorView.lineWrapping,
  ];
}

/** Return the extensions for code: line numbers, and highlighting if its language is known. */
function codeExtensions(contentType: string): Extension {
  const language = findLanguage(contentType);
  if (!language) return lineNumbers();
  return [lineNumbers(), language];
}

/** Return an extension that gives some lines the class `cited`. A range that starts at 0 marks none. */
export function markCitedLines({ first, last }: LineRange): Extension {
  const marking = EditorView.decorations.of((view) => {
    if (first === 0) return Decoration.none;
    const { doc } = view.state;
    const marks: Range<Decoration>[] = [];
    for (let lineNumber = first; lineNumber <= Math.min(last, doc.lines); lineNumber += 1) {
      const lineStart = doc.line(lineNumber).from;
      marks.push(Decoration.line({ class: "cited" }).range(lineStart));
    }
    return Decoration.set(marks);
  });
  return [marking, linesKeptAsText.of({ first, last })];
}

/**
 * Insert what is typed over a selection or has several lines, and return whether the event was handled.
 *
 * Left to itself, Chromium styles what is typed over a selection inline, which the content security policy refuses.
 * And after several lines at once, as from dictation, CodeMirror reads the page anew and can lose a line break far above.
 */
function insertTypedText(event: InputEvent, view: EditorView): boolean {
  if (event.inputType !== "insertText" || !event.data) return false;
  const isSimple = view.state.selection.main.empty && !event.data.includes("\n");
  if (view.state.readOnly || isSimple) return false;
  view.dispatch(view.state.replaceSelection(event.data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

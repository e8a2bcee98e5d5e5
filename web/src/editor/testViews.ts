/** Editors without a page, for the tests of commands. */

import { ensureSyntaxTree } from "@codemirror/language";
import { EditorState, type TransactionSpec } from "@codemirror/state";
import type { Command, EditorView } from "@codemirror/view";
import { noteLanguage } from "./noteSyntax";
import { definedAddresses } from "./references";

const CURSOR = "‸";

/** Return the state of a note's editor. Its cursor is where the text has a `‸`. */
export function stateOf(text: string): EditorState {
  const selection = { anchor: Math.max(0, text.indexOf(CURSOR)) };
  const state = EditorState.create({
    doc: text.replace(CURSOR, ""),
    selection,
    extensions: [noteLanguage, definedAddresses],
  });
  return fullyParsed(state);
}

/** Return a state whose tree is whole, however busy the machine is. */
export function fullyParsed(state: EditorState): EditorState {
  ensureSyntaxTree(state, state.doc.length, 60_000);
  return state.update().state;
}

/** Return a text, with a `‸` at its cursor, after a command has been run on it. */
export function after(command: Command, text: string): string {
  const view = {
    state: stateOf(text),
    dispatch(...specs: TransactionSpec[]) {
      view.state = view.state.update(...specs).state;
    },
  };
  command(view as unknown as EditorView);
  const { head } = view.state.selection.main;
  return view.state.sliceDoc(0, head) + CURSOR + view.state.sliceDoc(head);
}

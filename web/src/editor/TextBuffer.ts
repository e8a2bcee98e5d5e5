/** A text that is being edited, apart from the editor that shows it. */

import { history, historyField, isolateHistory } from "@codemirror/commands";
import {
  Compartment,
  EditorState,
  type Extension,
  Facet,
  type Text,
  Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useSyncExternalStore } from "react";
import { oneReplacement, smallReplacements } from "../format/differences";
import { Store } from "../state/store";

/** The buffer whose text an editor shows, for work that may end after the editor has closed. */
export const shownBuffer = Facet.define<TextBuffer, TextBuffer | undefined>({ combine: (buffers) => buffers[0] });

const extensionsSlot = new Compartment();

/**
 * A text with its cursor and what can be undone in it, all of which outlast any editor.
 *
 * A key costs the same however long the text is, as long as no listener asks for `text`.
 */
export class TextBuffer {
  /** Counts the user's changes. */
  readonly edits = new Store(0);
  /** The document, which is set at every change, whoever made it. */
  readonly doc: Store<Text>;
  #state: EditorState;
  #view: EditorView | null = null;
  /** The document as a string, or null if it has changed since that was last asked for. */
  #text: string | null = null;

  constructor(text = "") {
    this.#state = EditorState.create({ doc: text, extensions: history() });
    this.doc = new Store(this.#state.doc);
  }

  /** Return the whole text. Its lines end in "\n". */
  text = (): string => {
    this.#text ??= this.#state.doc.toString();
    return this.#text;
  };

  /** Change the text on the user's behalf, as one step that can be undone. */
  edit(text: string) {
    const changes = oneReplacement(this.text(), text);
    this.#dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  /** Take a text from elsewhere. Only what differs is replaced, so the cursor stays, and Undo passes over it. */
  replace(text: string) {
    const after = withPlainLineBreaks(text);
    if (after === this.text()) return;
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
    this.#dispatch({ changes: smallReplacements(this.text(), after), annotations });
  }

  /** Show the text in a new editor, until `close` is called. */
  open(parent: HTMLElement, extensions: Extension): EditorView {
    this.#state = this.#stateWith([extensionsSlot.of(extensions), shownBuffer.of(this)]);
    this.#view = new EditorView({
      parent,
      state: this.#state,
      dispatchTransactions: (transactions, view) => {
        view.update(transactions);
        if (view === this.#view) this.#follow(view.state, transactions);
      },
    });
    return this.#view;
  }

  /** Give the open editor other extensions. It keeps the focus. */
  configure(extensions: Extension) {
    if (extensionsSlot.get(this.#state) === extensions) return;
    this.#view?.dispatch({ effects: extensionsSlot.reconfigure(extensions) });
  }

  /** Scroll to the cursor, if the user is typing here. */
  revealCursor() {
    if (this.#view?.hasFocus) this.#view.dispatch({ scrollIntoView: true });
  }

  /** Remove the editor, and drop all that only it needs. */
  close() {
    this.#view?.destroy();
    this.#view = null;
    this.#state = this.#stateWith(history());
  }

  /** Return a state with other extensions, and with the present text, cursor and history. */
  #stateWith(extensions: Extension): EditorState {
    const { doc, selection } = this.#state;
    const steps = this.#state.field(historyField);
    return EditorState.create({ doc, selection, extensions: [extensions, historyField.init(() => steps)] });
  }

  /** Make a change, through the editor if one is open. */
  #dispatch(change: TransactionSpec) {
    const transaction = this.#state.update({ ...change, filter: false });
    if (this.#view) {
      this.#view.dispatch(transaction);
    } else {
      this.#follow(transaction.state, [transaction]);
    }
  }

  /** Note the state to which some transactions have led, and tell the listeners if the text has changed. */
  #follow(state: EditorState, transactions: readonly Transaction[]) {
    this.#state = state;
    const changes = transactions.filter((transaction) => transaction.docChanged);
    if (changes.length === 0) return;
    this.#text = null;
    this.doc.set(state.doc);
    const isByUser = changes.some((change) => !change.annotation(Transaction.remote));
    if (isByUser) this.edits.set(this.edits.get() + 1);
  }
}

/** Return a buffer's text, and render again whenever it changes. */
export function useBufferText(buffer: TextBuffer): string {
  return useSyncExternalStore(buffer.doc.subscribe, buffer.text);
}

/** Return a text with "\n" for each line break, as an editor holds it. */
export function withPlainLineBreaks(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

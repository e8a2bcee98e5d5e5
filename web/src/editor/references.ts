/** The addresses that a note defines, as in `[label]: address`, for links such as `[words][label]` to use. */

import { type EditorState, StateField, type Text, type Transaction } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";

const DEFINITION = /^ {0,3}\[(?!\^)([^[\]]{1,200})\]:[ \t]*(<[^<>]*>|\S+)(?:[ \t]+["'(].*|[ \t]*)$/;
const IN_BRACKETS = /\[([^[\]]{1,200})\]/g;

/** The extension that keeps each address, as it is written, by its label. */
export const definedAddresses = StateField.define<Map<string, string>>({
  create: (state) => addressesIn(state.doc),
  update: (addresses, transaction) => (touchesDefinition(transaction) ? addressesIn(transaction.newDoc) : addresses),
});

/** Return the address of a link as it is written, within the link or at its definition, or undefined if it has none. */
export function addressOfLink(state: EditorState, link: SyntaxNode): string | undefined {
  const [opening, closing, parenthesis] = link.getChildren("LinkMark");
  if (!opening || !closing) return undefined;
  if (parenthesis) {
    const address = link.getChildren("URL").find((url) => url.from >= parenthesis.to);
    return address && state.sliceDoc(address.from, address.to);
  }
  const label = state.sliceDoc(closing.to, link.to).slice(1, -1) || state.sliceDoc(opening.to, closing.from);
  return state.field(definedAddresses).get(normalised(label));
}

/** Return the definitions that a piece of a note needs in order to be rendered by itself, each after a blank line. */
export function definitionsFor(state: EditorState, piece: string): string {
  const addresses = state.field(definedAddresses);
  const labels = new Set(Array.from(piece.matchAll(IN_BRACKETS), ([, label = ""]) => normalised(label)));
  const defined = [...labels].filter((label) => addresses.has(label));
  return defined.map((label) => `\n\n[${label}]: ${addresses.get(label)}`).join("");
}

/** Return the addresses that a text defines. Of two with one label, the first counts. */
function addressesIn(doc: Text): Map<string, string> {
  const addresses = new Map<string, string>();
  for (const line of doc.iterLines()) {
    const [, label, address] = DEFINITION.exec(line) ?? [];
    if (label && address && !addresses.has(normalised(label))) addresses.set(normalised(label), address);
  }
  return addresses;
}

/** Return whether a line that is changed may have had a definition, or may have one now. */
function touchesDefinition({ changes, startState, newDoc }: Transaction): boolean {
  let isTouched = false;
  changes.iterChangedRanges((oldFrom, oldTo, from, to) => {
    isTouched ||= mayDefine(startState.doc, oldFrom, oldTo) || mayDefine(newDoc, from, to);
  });
  return isTouched;
}

function mayDefine(doc: Text, from: number, to: number): boolean {
  return doc.sliceString(doc.lineAt(from).from, doc.lineAt(to).to).includes("]:");
}

function normalised(label: string): string {
  return label.trim().replace(/\s+/g, " ").toLowerCase();
}

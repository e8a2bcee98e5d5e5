/** Following the links, tags and footnotes in the editor, by mouse or by keyboard. */

import { syntaxTree } from "@codemirror/language";
import { SearchCursor } from "@codemirror/search";
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { tagFilterUrl } from "../../browse/address";
import { readWikiLink } from "../../markdown/syntax/wikiLinks";
import { targetOfAddress } from "../../navigation/linkTarget";
import { openLink } from "../../navigation/openLink";
import { navigate } from "../../navigation/router";
import { isWebUrl } from "../../navigation/urls";
import { notify } from "../../state/notices";
import { editedItemId } from "../editedItem";
import { addressOfLink } from "../references";

const MAIN_MOUSE_BUTTON = 0;
const FOLLOWED_NODES = ["WikiLink", "Link", "Image", "URL", "Tag", "FootnoteReference", "FootnoteLabel"];

/** The extension that follows a rendered link on a click, any link on a click with Ctrl, and one at the cursor. */
export const linkFollowing: Extension = [
  EditorView.domEventHandlers({ mousedown: followClicked }),
  Prec.high(keymap.of([{ key: "Alt-Enter", run: followAtCursor }])),
];

/** Put the cursor at the text of the footnote with some label, or say that it has none. */
export function goToFootnote(view: EditorView, label: string) {
  goToText(view, `[^${label}]:`, -1, `The footnote [^${label}] has no text yet.`);
}

function followClicked(event: MouseEvent, view: EditorView): boolean {
  if (event.button !== MAIN_MOUSE_BUTTON || event.shiftKey) return false;
  const rendered = (event.target as Element).closest(".cm-followed");
  if (rendered) return followAt(view, view.posAtDOM(rendered), 1);
  if (!event.ctrlKey && !event.metaKey) return false;
  return followAt(view, view.posAtCoords({ x: event.clientX, y: event.clientY }, false), 1);
}

function followAtCursor(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  return followAt(view, head, -1) || followAt(view, head, 1);
}

/** Follow what is just before or just after a position, and return whether there was anything to follow. */
function followAt(view: EditorView, position: number, side: -1 | 1): boolean {
  let node: SyntaxNode | null = syntaxTree(view.state).resolveInner(position, side);
  while (node && !FOLLOWED_NODES.includes(node.name)) {
    node = node.parent;
  }
  if (!node) return false;
  const text = view.state.sliceDoc(node.from, node.to);
  if (node.name === "WikiLink") {
    openLink(readWikiLink(text).target, view.state.facet(editedItemId));
  } else if (node.name === "Tag") {
    navigate(tagFilterUrl("tag", text.slice("#".length)));
  } else if (node.name === "FootnoteReference") {
    goToFootnote(view, text.slice("[^".length, -"]".length));
  } else if (node.name === "FootnoteLabel") {
    goToText(view, text.slice(0, -":".length), node.from, "Nothing refers to this footnote.");
  } else {
    const address = node.name === "URL" ? text : addressOfLink(view.state, node);
    if (!address) return false;
    openAddress(view, address);
  }
  return true;
}

/** Open the address of a Markdown link: a page in a new tab, a mail address in its program, and any other here. */
function openAddress(view: EditorView, written: string) {
  let address = written.replace(/^<(.*)>$/, "$1");
  if (address.startsWith("www.")) address = `https://${address}`;
  if (/^[\w.+-]+@[\w.-]+$/.test(address)) address = `mailto:${address}`;
  if (isWebUrl(address) || address.startsWith("mailto:")) {
    window.open(address, "_blank", "noopener,noreferrer");
  } else {
    openLink(targetOfAddress(address), view.state.facet(editedItemId));
  }
}

/** Put the cursor after the first occurrence of a text but the one at `origin`, or say that there is none. */
function goToText(view: EditorView, text: string, origin: number, ifAbsent: string) {
  for (const match of new SearchCursor(view.state.doc, text)) {
    if (match.from === origin) continue;
    view.dispatch({ selection: { anchor: match.to }, effects: EditorView.scrollIntoView(match.to, { y: "center" }) });
    view.focus();
    return;
  }
  notify(ifAbsent);
}

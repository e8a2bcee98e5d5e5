/** The live preview: Markdown is shown rendered, except where the writer is. It never changes the text. */

import { forceParsing, syntaxTree } from "@codemirror/language";
import { type Extension, StateEffect } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { editedItemId } from "../editedItem";
import { definedAddresses } from "../references";
import { afterTextOrViewChanges } from "./afterUpdate";
import { renderedBlocks } from "./blocks";
import { cursorInView } from "./cursorInView";
import { INLINE_PAINTERS } from "./inlines";
import { LINE_PAINTERS } from "./lines";
import { linkFollowing } from "./links";
import { MissingLinks } from "./MissingLinks";
import { paintMargin } from "./margins";
import { Painter } from "./Painter";
import { attentionTracking, hasMoved } from "./revealed";

const LONGEST_PARSE_MS = 1000;
const PAINTERS = { ...INLINE_PAINTERS, ...LINE_PAINTERS };

/** Says that a link in view has gained or lost its target. */
const linksChanged = StateEffect.define<null>();

/** The decorations of the text that is in view. */
class PaintedView {
  decorations: DecorationSet;
  #missingLinks: MissingLinks;

  constructor(view: EditorView) {
    this.#missingLinks = watchLinks(view);
    this.decorations = paint(view, this.#missingLinks);
  }

  update(update: ViewUpdate) {
    if (this.#missingLinks.fromId !== update.state.facet(editedItemId)) {
      this.#missingLinks.destroy();
      this.#missingLinks = watchLinks(update.view);
    }
    if (needsPainting(update)) this.decorations = paint(update.view, this.#missingLinks);
  }

  destroy() {
    this.#missingLinks.destroy();
  }
}

/** The extension for the live preview. */
export const livePreview: Extension = [
  attentionTracking,
  definedAddresses,
  renderedBlocks,
  ViewPlugin.fromClass(PaintedView, { decorations: (plugin) => plugin.decorations }),
  linkFollowing,
  cursorInView,
  afterTextOrViewChanges(parseUpToView),
];

/**
 * Parse up to the view at once, after a jump in a long note or a key on a busy machine.
 *
 * CodeMirror would wait until the browser is idle. Until then the text would show bare, and Enter would end a list.
 */
function parseUpToView(view: EditorView) {
  const isUnparsed = syntaxTree(view.state).length < view.viewport.to;
  if (isUnparsed) forceParsing(view, view.viewport.to, LONGEST_PARSE_MS);
}

function watchLinks(view: EditorView): MissingLinks {
  return new MissingLinks(view.state.facet(editedItemId), () => view.dispatch({ effects: linksChanged.of(null) }));
}

function needsPainting({ docChanged, viewportChanged, startState, state, transactions }: ViewUpdate): boolean {
  if (docChanged || viewportChanged || syntaxTree(startState) !== syntaxTree(state)) return true;
  return hasMoved(startState, state) || transactions.some((transaction) => transaction.effects.length > 0);
}

/** Return the decorations of what is in view. That leaves out the text behind a rendered block. */
function paint(view: EditorView, missingLinks: MissingLinks): DecorationSet {
  const painter = new Painter(view.state, view.viewport, missingLinks);
  const tree = syntaxTree(view.state);
  let paintedUpTo = -1;
  for (const { from, to } of view.visibleRanges) {
    tree.iterate({
      from,
      to,
      enter(node) {
        if (node.from > paintedUpTo) PAINTERS[node.name]?.(painter, node.node);
        // A table's text stays as it is written, so that its columns can be lined up.
        return node.name !== "Table" && node.name !== "FencedCode";
      },
    });
    for (const line of painter.linesOf({ from, to })) {
      if (line.from > paintedUpTo) paintMargin(painter, line);
    }
    paintedUpTo = to;
  }
  missingLinks.dropUnused();
  return Decoration.set(painter.decorations, true);
}

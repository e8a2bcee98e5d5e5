/** The live preview: Markdown is shown rendered, except where the writer is. It never changes the text. */

import { syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { linesKeptAsText, renderedBlocks } from "./blocks";
import { INLINE_PAINTERS } from "./inlines";
import { LINE_PAINTERS } from "./lines";
import { linkFollowing } from "./links";
import { paintMargin } from "./margins";
import { Painter } from "./Painter";
import { attentionTracking, hasMoved } from "./revealed";

const PAINTERS = { ...INLINE_PAINTERS, ...LINE_PAINTERS };

/** The decorations of the text that is in view. */
class PaintedView {
  decorations: DecorationSet;

  constructor(view: EditorView) {
    this.decorations = paint(view);
  }

  update({ view, docChanged, viewportChanged, startState, state }: ViewUpdate) {
    const hasNewTree = syntaxTree(startState) !== syntaxTree(state);
    const isReconfigured = startState.facet(linesKeptAsText) !== state.facet(linesKeptAsText);
    if (docChanged || viewportChanged || hasNewTree || isReconfigured || hasMoved(startState, state)) {
      this.decorations = paint(view);
    }
  }
}

/** The extension for the live preview. */
export const livePreview: Extension = [
  attentionTracking,
  renderedBlocks,
  ViewPlugin.fromClass(PaintedView, { decorations: (plugin) => plugin.decorations }),
  linkFollowing,
];

/** Return the decorations of what is in view. That leaves out the text behind a rendered block. */
function paint(view: EditorView): DecorationSet {
  const painter = new Painter(view.state, view.viewport);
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
  return Decoration.set(painter.decorations, true);
}

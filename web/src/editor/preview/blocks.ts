/**
 * The rendered blocks of the live preview: front matter, tables, callouts, formulas, diagrams and embeds.
 *
 * CodeMirror must know of these before it chooses what is in view, so they are kept in the state. Only those near the
 * view are looked for at each change. The others move with the text until they are near it again.
 */

import { syntaxTree } from "@codemirror/language";
import {
  type EditorState,
  type Extension,
  Facet,
  Prec,
  type Range,
  StateEffect,
  StateField,
  type Transaction,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap } from "@codemirror/view";
import type { SyntaxNodeRef } from "@lezer/common";
import type { LineRange } from "../../navigation/urls";
import { definitionsFor } from "../references";
import { afterTextOrViewChanges } from "./afterUpdate";
import { blockKindOf } from "./blockKinds";
import type { Stretch } from "./Painter";
import { RenderedWidget } from "./RenderedWidget";
import { hasMoved, isRevealed } from "./revealed";

/** How many characters on either side of the view are kept current, so that blocks are ready before they scroll in. */
const MARGIN = 4000;

type Blocks = { nearView: Stretch; decorations: DecorationSet };

/** Lines whose blocks show their text, so that what is marked in them can be seen. */
export const linesKeptAsText = Facet.define<LineRange>();

const setNearView = StateEffect.define<Stretch>();

const blocks = StateField.define<Blocks>({
  create: (state) => findAgain(state, { from: 0, to: Math.min(MARGIN, state.doc.length) }, Decoration.none),
  update: updateBlocks,
  provide: (field) => EditorView.decorations.from(field, (value) => value.decorations),
});

/** The extension that renders blocks, and lets the arrow keys enter them. */
export const renderedBlocks: Extension = [
  blocks,
  afterTextOrViewChanges(followView),
  Prec.high(
    keymap.of([
      { key: "ArrowDown", run: (view) => enterBlock(view, true) },
      { key: "ArrowUp", run: (view) => enterBlock(view, false) },
    ]),
  ),
];

function updateBlocks(earlier: Blocks, transaction: Transaction): Blocks {
  const { changes, startState, state } = transaction;
  const movedView = transaction.effects.find((effect) => effect.is(setNearView));
  const hasNewTree = syntaxTree(startState) !== syntaxTree(state);
  if (!movedView && !hasNewTree && changes.empty && !transaction.reconfigured && !hasMoved(startState, state)) {
    return earlier;
  }
  let decorations = earlier.decorations.map(changes);
  changes.iterChangedRanges((_oldFrom, _oldTo, from, to) => {
    decorations = decorations.update({ filterFrom: from, filterTo: to, filter: () => false });
  });
  const from = changes.mapPos(earlier.nearView.from, -1);
  const to = changes.mapPos(earlier.nearView.to, 1);
  const found = findAgain(state, movedView?.value ?? { from, to }, decorations);

  // After a jump the cursor is far from the view, and its block must open before the view can be brought to it.
  const { head } = state.selection.main;
  if (head >= found.nearView.from && head <= found.nearView.to) return found;
  return { ...found, decorations: findAgain(state, { from: head, to: head }, found.decorations).decorations };
}

/** Look for the blocks in a stretch of the text, in place of those that were found there before. */
function findAgain(state: EditorState, stretch: Stretch, earlier: DecorationSet): Blocks {
  const add: Range<Decoration>[] = [];
  let filterFrom = state.doc.lineAt(stretch.from).from;
  let filterTo = state.doc.lineAt(stretch.to).to;
  syntaxTree(state).iterate({
    from: filterFrom,
    to: filterTo,
    enter(node) {
      const decorations = decorateBlock(state, node);
      if (!decorations) return node.type.is("Block") || node.type.isTop;
      add.push(...decorations);
      filterFrom = Math.min(filterFrom, state.doc.lineAt(node.from).from);
      filterTo = Math.max(filterTo, state.doc.lineAt(node.to).to);
      return false;
    },
  });
  return {
    nearView: stretch,
    decorations: earlier.update({ filterFrom, filterTo, filter: () => false, add, sort: true }),
  };
}

/** Return the decorations of a node that is rendered as a block, or null for any other. */
function decorateBlock(state: EditorState, node: SyntaxNodeRef): Range<Decoration>[] | null {
  const kind = blockKindOf(state, node);
  if (!kind) return null;
  const firstLine = state.doc.lineAt(node.from);
  const lastLine = state.doc.lineAt(node.to);
  const text = state.sliceDoc(firstLine.from, lastLine.to);
  const source = kind === "layout" ? text + definitionsFor(state, text) : text;
  const isEdited = isRevealed(state, firstLine.from, lastLine.to);
  const isKept = state
    .facet(linesKeptAsText)
    .some(({ first, last }) => first <= lastLine.number && last >= firstLine.number);

  if (kind !== "embed" && !isEdited && !isKept) {
    const widget = new RenderedWidget(source, kind === "frontMatter" ? kind : "block");
    return [Decoration.replace({ widget, block: true }).range(firstLine.from, lastLine.to)];
  }
  if (kind !== "embed" && kind !== "drawing") return [];
  const widget = new RenderedWidget(source, "under", isEdited);
  return [Decoration.widget({ widget, block: true, side: 1 }).range(lastLine.to)];
}

/** Move the stretch that is kept current once the view comes near its edge, or once it has grown by a long paste. */
function followView(view: EditorView) {
  const { nearView } = view.state.field(blocks);
  const from = Math.max(0, view.viewport.from - MARGIN);
  const to = Math.min(view.state.doc.length, view.viewport.to + MARGIN);
  if (Math.abs(from - nearView.from) > MARGIN / 2 || Math.abs(to - nearView.to) > MARGIN / 2) {
    view.dispatch({ effects: setNearView.of({ from, to }) });
  }
}

/** Move into the rendered block that a step down or up would pass over, and return whether there was one. */
function enterBlock(view: EditorView, isDown: boolean): boolean {
  const { doc, selection } = view.state;
  if (!selection.main.empty) return false;
  const line = doc.lineAt(selection.main.head);
  const target = view.moveVertically(selection.main, isDown).head;
  const staysInLine = target >= line.from && target <= line.to;
  const beside = isDown ? line.to + 1 : line.from - 1;
  if (staysInLine || beside < 0 || beside > doc.length) return false;

  let isRendered = false;
  view.state.field(blocks).decorations.between(beside, beside, (from, to) => {
    if (from < to) isRendered = true;
  });
  if (isRendered) view.dispatch({ selection: { anchor: beside }, scrollIntoView: true, userEvent: "select" });
  return isRendered;
}

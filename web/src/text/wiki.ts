/** Wiki-links in the editor: completing them, and showing them as links. */

import { autocompletion, CompletionContext, completionStatus } from "@codemirror/autocomplete";
import { Prec } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { call } from "../api";
import { nameOf } from "../words";
import { openLink } from "./Markdown";
import { WIKI_LINK } from "./render";

const OPENED = /\[\[[^[\]|\n]{0,200}/;

async function complete(context: CompletionContext) {
  const typed = context.matchBefore(OPENED);
  if (!typed) return null;
  const found = await call("find_titles", { text: typed.text.slice(2) }).catch(() => null);
  const closed = context.state.sliceDoc(context.pos, context.pos + 2) === "]]";
  const options = (found?.results ?? []).map((item) => {
    const label = nameOf(item).replace(/[[\]|]/g, " ");
    return { label, detail: item.path ?? undefined, apply: `${item.id}|${label}${closed ? "" : "]]"}` };
  });
  return { from: typed.from + 2, options, filter: false };
}

/** Enter that comes before the choices for what was typed takes the first of them when they arrive. */
function completeLater(view: EditorView) {
  const context = new CompletionContext(view.state, view.state.selection.main.head, false);
  const typed = context.matchBefore(OPENED);
  if (!typed || typed.text === "[[" || !completionStatus(view.state)) return false;
  void complete(context).then((found) => {
    if (view.state.sliceDoc(typed.from, typed.to) !== typed.text) return;
    const insert = found?.options[0]?.apply ?? `${typed.text.slice(2)}\n`;
    view.dispatch({ changes: { from: typed.from + 2, to: typed.to, insert }, userEvent: "input.complete" });
  });
  return true;
}

/** Away from the cursor, a link shows only its label. */
function decorate(view: EditorView): DecorationSet {
  const marks = [];
  for (const { from, to } of view.visibleRanges) {
    for (const match of view.state.sliceDoc(from, to).matchAll(WIKI_LINK)) {
      const [start, end] = [from + match.index, from + match.index + match[0].length];
      const label = end - 2 - (match[2] || match[1] || "").length;
      if (view.hasFocus && view.state.selection.ranges.some((range) => range.from <= end && range.to >= start))
        continue;
      const link = Decoration.mark({ class: "wiki", attributes: { "data-target": match[1] ?? "" } });
      marks.push(
        Decoration.replace({}).range(start, label),
        link.range(label, end - 2),
        Decoration.replace({}).range(end - 2, end),
      );
    }
  }
  return Decoration.set(marks, true);
}

const links = ViewPlugin.define(
  (view) => ({
    marks: decorate(view),
    update(update: ViewUpdate) {
      this.marks = decorate(update.view);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

export function wiki(from: string) {
  const follow = EditorView.domEventHandlers({
    mousedown(event) {
      const target = (event.target as Element).closest<HTMLElement>(".wiki")?.dataset.target;
      if (target && event.button === 0) void openLink(target, from);
      return Boolean(target);
    },
  });
  const enter = Prec.highest(keymap.of([{ key: "Enter", run: completeLater }]));
  return [autocompletion({ override: [complete], icons: false }), enter, links, follow];
}

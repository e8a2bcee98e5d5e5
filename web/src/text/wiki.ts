/** Wiki-links in the editor: completing them, and showing them as links. */

import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { call } from "../api";
import { nameOf } from "../words";
import { openLink } from "./Markdown";
import { WIKI_LINK } from "./render";

async function complete(context: CompletionContext) {
  const typed = context.matchBefore(/\[\[[^[\]|\n]{0,200}/);
  if (!typed) return null;
  const found = await call("find_titles", { text: typed.text.slice(2) }).catch(() => null);
  const closed = context.state.sliceDoc(context.pos, context.pos + 2) === "]]";
  const options = (found?.results ?? []).map((item) => {
    const label = nameOf(item).replace(/[[\]|]/g, " ");
    return { label, detail: item.path ?? undefined, apply: `${item.id}|${label}${closed ? "" : "]]"}` };
  });
  return { from: typed.from + 2, options, filter: false };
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
  return [autocompletion({ override: [complete], icons: false }), links, follow];
}

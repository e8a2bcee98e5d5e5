/** Showing wiki-links in the editor as links that can be clicked. */

import type { Extension, Range } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { WIKI_LINK } from "../markdown/render";
import { openLink } from "../navigation/openLink";

const MAIN_MOUSE_BUTTON = 0;

/** The decorations of the links in view, which are made anew at every update of the editor. */
class LinkDecorations {
  decorations: DecorationSet;

  constructor(view: EditorView) {
    this.decorations = decorateLinks(view);
  }

  update(update: ViewUpdate) {
    this.decorations = decorateLinks(update.view);
  }
}

const linkPlugin = ViewPlugin.fromClass(LinkDecorations, { decorations: (plugin) => plugin.decorations });

/** Return the extension that shows the wiki-links in an item's text by their labels, and opens one that is clicked. */
export function wikiLinkDisplay(itemId: string): Extension {
  function openClickedLink(event: MouseEvent): boolean {
    const link = (event.target as Element).closest<HTMLElement>(".wiki");
    const target = link?.dataset.target;
    if (!target) return false;
    if (event.button === MAIN_MOUSE_BUTTON) openLink(target, itemId);
    return true;
  }

  return [linkPlugin, EditorView.domEventHandlers({ mousedown: openClickedLink })];
}

/** Return decorations that hide all but the label of each link in view. A link at the cursor shows as it is written. */
function decorateLinks(view: EditorView): DecorationSet {
  const decorations: Range<Decoration>[] = [];
  for (const visible of view.visibleRanges) {
    const text = view.state.sliceDoc(visible.from, visible.to);
    for (const match of text.matchAll(WIKI_LINK)) {
      const [wholeLink, target = "", label] = match;
      const start = visible.from + match.index;
      const end = start + wholeLink.length;
      if (touchesSelection(view, start, end)) continue;
      const labelEnd = end - "]]".length;
      const labelStart = labelEnd - (label || target).length;
      const link = Decoration.mark({ class: "wiki", attributes: { "data-target": target } });
      decorations.push(Decoration.replace({}).range(start, labelStart));
      decorations.push(link.range(labelStart, labelEnd));
      decorations.push(Decoration.replace({}).range(labelEnd, end));
    }
  }
  return Decoration.set(decorations, true);
}

/** Return whether the editor has the focus, and its cursor or selection touches a stretch of the text. */
function touchesSelection(view: EditorView, start: number, end: number): boolean {
  if (!view.hasFocus) return false;
  return view.state.selection.ranges.some((range) => range.from <= end && range.to >= start);
}

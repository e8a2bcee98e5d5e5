/** Collecting the decorations of a stretch of the text that is in view. */

import type { EditorState, Line, Range } from "@codemirror/state";
import { Decoration, type WidgetType } from "@codemirror/view";
import type { MissingLinks } from "./MissingLinks";
import { isRevealed } from "./revealed";

export type Stretch = { from: number; to: number };

/** Collects decorations, and leaves out those that CodeMirror would refuse. */
export class Painter {
  readonly state: EditorState;
  readonly decorations: Range<Decoration>[] = [];
  readonly missingLinks: MissingLinks;
  #inView: Stretch;

  constructor(state: EditorState, inView: Stretch, missingLinks: MissingLinks) {
    this.state = state;
    this.missingLinks = missingLinks;
    this.#inView = inView;
  }

  textOf({ from, to }: Stretch): string {
    return this.state.sliceDoc(from, to);
  }

  /** Return whether the writer's cursor or selection touches a stretch. */
  isRevealed({ from, to }: Stretch): boolean {
    return isRevealed(this.state, from, to);
  }

  /** Return the lines of a stretch that are in view. */
  linesOf({ from, to }: Stretch): Line[] {
    const { doc } = this.state;
    const first = doc.lineAt(Math.max(from, this.#inView.from)).number;
    const last = doc.lineAt(Math.min(to, this.#inView.to)).number;
    const lines: Line[] = [];
    for (let number = first; number <= last; number += 1) {
      lines.push(doc.line(number));
    }
    return lines;
  }

  /** Give a stretch a class. */
  mark({ from, to }: Stretch, className: string) {
    if (from < to) this.decorations.push(Decoration.mark({ class: className }).range(from, to));
  }

  /** Give a line a class. */
  markLine(line: Line, className: string, attributes?: Record<string, string>) {
    this.decorations.push(Decoration.line({ class: className, attributes }).range(line.from));
  }

  /** Hide a stretch, perhaps behind a widget. One with a line break stays, as only the state may hide those. */
  hide({ from, to }: Stretch, widget?: WidgetType) {
    if (from >= to || to > this.state.doc.lineAt(from).to) return;
    this.decorations.push(Decoration.replace({ widget }).range(from, to));
  }

  /** Hide all of a stretch but a part of it. */
  hideAround(whole: Stretch, kept: Stretch) {
    this.hide({ from: whole.from, to: kept.from });
    this.hide({ from: kept.to, to: whole.to });
  }

  /** Show a widget after a position. */
  insert(position: number, widget: WidgetType) {
    this.decorations.push(Decoration.widget({ widget, side: 1 }).range(position));
  }
}

/**
 * Parsing a long note again after a key, in a time that hardly grows with its length.
 *
 * The Markdown parser takes over the unchanged parts of the last tree. But in one go it takes no group of blocks that
 * is longer than a quarter of what it has read so far. At the start that is nothing, so it takes every block before the
 * cursor singly. Given the unchanged start in pieces that grow, it takes ever larger groups.
 *
 * The text is also cut where an edit may have closed something that was opened earlier, so that this is read anew.
 */

import { Language, LanguageSupport } from "@codemirror/language";
import { type Input, Parser, TreeFragment } from "@lezer/common";
import { FENCES } from "../markdown/syntax/fences";
import { LOOK_AHEAD } from "./blockSyntax";

const FIRST_PIECE_LENGTH = 8000;
/** How many times further into the note each piece ends than the one before. */
const GROWTH = 4;

/** Return Markdown support that parses in this way. */
export function withQuickReparsing({ language, support }: LanguageSupport): LanguageSupport {
  const parser = new PiecewiseParser(language.parser);
  return new LanguageSupport(new Language(language.data, parser, [], language.name), support);
}

/** A parser that hands another the unchanged text in pieces. */
class PiecewiseParser extends Parser {
  #inner: Parser;

  constructor(inner: Parser) {
    super();
    this.#inner = inner;
  }

  createParse(input: Input, fragments: readonly TreeFragment[], ranges: readonly { from: number; to: number }[]) {
    const pieces = fragments.flatMap((each) => cutAt(each, [...growingCuts(each), ...possibleOpenings(input, each)]));
    return this.#inner.createParse(input, pieces, ranges);
  }
}

/** Return the positions that cut an unchanged stretch into ever longer pieces. */
function growingCuts({ from, to }: TreeFragment): number[] {
  const cuts: number[] = [];
  for (let cut = Math.max(from * GROWTH, FIRST_PIECE_LENGTH); cut < to; cut *= GROWTH) cuts.push(cut);
  return cuts;
}

/** Return where front matter, a formula or a comment may open in an unchanged stretch, and close in the edit after it. */
function possibleOpenings(input: Input, { from, to }: TreeFragment): number[] {
  const start = Math.max(from, to - LOOK_AHEAD);
  const text = input.read(start, Math.min(to, input.length));
  const editedLine = text.lastIndexOf("\n");
  const offsets = Object.keys(FENCES).map((mark) => text.lastIndexOf(mark, editedLine));
  if (start === 0) offsets.push(0);
  return offsets.filter((offset) => offset >= 0).map((offset) => start + offset + 1);
}

/** Cut an unchanged stretch into pieces. The parser reads the blocks at each cut anew, as it does around an edit. */
function cutAt(fragment: TreeFragment, cuts: number[]): TreeFragment[] {
  const { tree, offset } = fragment;
  const pieces: TreeFragment[] = [];
  let { from, openStart } = fragment;
  for (const cut of cuts.toSorted((one, other) => one - other)) {
    if (cut <= from || cut >= fragment.to) continue;
    pieces.push(new TreeFragment(from, cut, tree, offset, openStart, true));
    from = cut;
    openStart = true;
  }
  pieces.push(new TreeFragment(from, fragment.to, tree, offset, openStart, fragment.openEnd));
  return pieces;
}

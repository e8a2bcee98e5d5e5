/**
 * Parsing a long note again after a key, in a time that hardly grows with its length.
 *
 * The Markdown parser takes over the unchanged parts of the last tree. But in one go it takes no group of blocks that
 * is longer than a quarter of what it has read so far. At the start that is nothing, so it takes every block before the
 * cursor singly. Given the unchanged start in pieces that grow, it takes ever larger groups.
 */

import { Language, LanguageSupport } from "@codemirror/language";
import { type Input, Parser, TreeFragment } from "@lezer/common";

const FIRST_PIECE_LENGTH = 8000;
/** How many times further into the note each piece ends than the one before. */
const GROWTH = 4;

/** Return Markdown support that gives the same trees, sooner. */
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
    return this.#inner.createParse(input, fragments.flatMap(growingPieces), ranges);
  }
}

/** Cut an unchanged stretch into pieces. The parser reads the blocks at each cut anew, as it does around an edit. */
function growingPieces(fragment: TreeFragment): TreeFragment[] {
  const { tree, offset } = fragment;
  const pieces: TreeFragment[] = [];
  let { from, openStart } = fragment;
  for (let cut = Math.max(from * GROWTH, FIRST_PIECE_LENGTH); cut < fragment.to; cut *= GROWTH) {
    pieces.push(new TreeFragment(from, cut, tree, offset, openStart, true));
    from = cut;
    openStart = true;
  }
  pieces.push(new TreeFragment(from, fragment.to, tree, offset, openStart, fragment.openEnd));
  return pieces;
}

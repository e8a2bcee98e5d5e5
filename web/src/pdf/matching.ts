/**
 * Finding words in a text that another program drew from the same PDF.
 *
 * Two such texts differ in spaces, hyphens, ligatures and accents, so only their plain letters and digits are compared.
 */

/** A stretch of a text, from `start` up to but not including `end`. */
export type Span = { start: number; end: number };
/** The plain letters and digits of a text, and for each the offset in the text of the character that it came from. */
export type Letters = { letters: string; offsets: number[] };

/** Matches all but letters and digits. TeX sets accents as modifier letters, so it matches those too. */
const NOT_A_LETTER = /[^\p{L}\p{N}]|[\u02b0-\u02ff]/gu;
const ELLIPSIS = /…|\.{3}/;
/** Fewer letters than this may well be the same by chance. */
const MIN_PIECE_LENGTH = 12;
/** A piece of fewer letters counts only beside another. */
const MIN_LONE_PIECE_LENGTH = 40;
/** Pieces this many letters apart are still beside each other, as on the two sides of a running head. */
const MAX_INTERRUPTION = 200;
/** Pieces with no more letters than this between them are one, as when a formula is read differently. */
const MAX_GAP = 24;
/** The share of a quotation's letters that its pieces must have. */
const MIN_SHARE_FOUND = 0.5;

/** Return a text's letters and digits, in lower case and without accents or ligatures. */
export function locatedLetters(text: string): Letters {
  let letters = "";
  const offsets: number[] = [];
  let offset = 0;
  for (const character of text) {
    letters += character.normalize("NFKD").toLowerCase().replace(NOT_A_LETTER, "").replace("ı", "i");
    while (offsets.length < letters.length) offsets.push(offset);
    offset += character.length;
  }
  return { letters, offsets };
}

/** Return every place where some letters occur among others. */
export function occurrences(letters: string, wanted: string): Span[] {
  const spans: Span[] = [];
  if (!wanted) return spans;
  let start = letters.indexOf(wanted);
  while (start >= 0) {
    spans.push({ start, end: start + wanted.length });
    start = letters.indexOf(wanted, start + 1);
  }
  return spans;
}

/**
 * Return where a quotation stands among some letters, in its own order, or nothing if it is not there.
 *
 * It is one span, unless something such as a page's footer or a figure comes between its words. Among repeats, the
 * words `before` it decide.
 */
export function findQuotation(letters: string, quotation: string, before = ""): Span[] {
  const wanted = locatedLetters(quotation).letters;
  const lead = locatedLetters(before).letters;
  const repeats = occurrences(letters, wanted);
  repeats.sort((one, other) => sharedLead(letters, other, lead) - sharedLead(letters, one, lead));
  const whole = repeats[0] ?? findAroundEllipses(letters, quotation);
  if (whole) return [whole];
  const pieces = joinNeighbours(findPieces(letters, wanted));
  const sure = pieces.filter((piece) => lengthOf(piece) >= MIN_LONE_PIECE_LENGTH || !isAlone(piece, pieces));
  const found = sure.reduce((sum, piece) => sum + lengthOf(piece), 0);
  return found >= MIN_SHARE_FOUND * wanted.length ? sure : [];
}

/** Count the letters just before a span with which a lead ends too. */
function sharedLead(letters: string, span: Span, lead: string): number {
  let count = 0;
  while (count < lead.length && letters[span.start - count - 1] === lead[lead.length - count - 1]) count += 1;
  return count;
}

/** Return the span from the first to the last word of a quotation that leaves some out, if it is there. */
function findAroundEllipses(letters: string, quotation: string): Span | undefined {
  let span: Span | undefined;
  for (const part of quotation.split(ELLIPSIS)) {
    const wanted = locatedLetters(part).letters;
    if (!wanted) continue;
    const start = letters.indexOf(wanted, span?.end);
    if (start < 0) return undefined;
    span = { start: span?.start ?? start, end: start + wanted.length };
  }
  return span;
}

/** Go through the wanted letters, and return the longest run that is there from each point on. */
function findPieces(letters: string, wanted: string): Span[] {
  const pieces: Span[] = [];
  let position = 0;
  while (position + MIN_PIECE_LENGTH <= wanted.length) {
    const piece = longestRun(letters, wanted.slice(position), pieces.at(-1)?.end ?? 0);
    if (piece) pieces.push(piece);
    position += piece ? lengthOf(piece) : 1;
  }
  return pieces;
}

/** Return the longest run of letters with which the wanted ones start. Of equals, it is the nearest to an offset. */
function longestRun(letters: string, wanted: string, near: number): Span | undefined {
  const runs = occurrences(letters, wanted.slice(0, MIN_PIECE_LENGTH));
  for (const run of runs) {
    while (run.end < letters.length && letters[run.end] === wanted[lengthOf(run)]) run.end += 1;
  }
  const distance = (run: Span) => Math.abs(run.start - near);
  runs.sort((one, other) => lengthOf(other) - lengthOf(one) || distance(one) - distance(other));
  return runs[0];
}

/** Join each piece to the one before it, if it follows that closely. */
function joinNeighbours(pieces: Span[]): Span[] {
  const joined: Span[] = [];
  for (const piece of pieces) {
    const previous = joined.at(-1);
    if (previous && piece.end > previous.end && Math.abs(piece.start - previous.end) <= MAX_GAP) {
      previous.end = piece.end;
    } else {
      joined.push({ ...piece });
    }
  }
  return joined;
}

/** Return whether there are other pieces, and none of them is beside this one. */
function isAlone(piece: Span, pieces: Span[]): boolean {
  const others = pieces.filter((other) => other !== piece);
  const gaps = others.map((other) => Math.max(other.start - piece.end, piece.start - other.end));
  return others.length > 0 && Math.min(...gaps) > MAX_INTERRUPTION;
}

/** Return how many letters a span has. */
function lengthOf(span: Span): number {
  return span.end - span.start;
}

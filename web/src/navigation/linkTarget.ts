/** Reading what a link names: an item, and perhaps a place in it. */

import type { Place } from "./urls";

/** An item's name, which is "" for the item that holds the link, and the place or the symbol that follows it. */
export type LinkTarget = { name: string; place?: Place; symbol?: string };

const PAGE = /(?:^|&)page=(\d{1,9})(?:&|$)/;
/** Matches lines as GitHub names them after a `#`, such as `L10-L20`. */
const LINES_AFTER_HASH = /^L(\d{1,9})(?:-L?(\d{1,9}))?$/;
const LINES_AFTER_COLON = /:(\d{1,9})(?:[-–](\d{1,9}))?$/;
const FILE_NAME = /\.[a-z]\w{0,9}$/i;

/** Read a target such as `Note#Heading`, `Note#^block`, `paper.pdf#page=3`, `auth.py:10-20` or `auth.py::refresh`. */
export function readTarget(target: string): LinkTarget {
  const hash = target.indexOf("#");
  if (hash >= 0) return { name: target.slice(0, hash).trim(), place: placeAfterHash(target.slice(hash + 1).trim()) };

  const [file = "", ...symbolParts] = target.split("::");
  if (symbolParts.length > 0 && FILE_NAME.test(file)) return { name: file, symbol: symbolParts.join("::") };

  const lines = LINES_AFTER_COLON.exec(target);
  if (!lines) return { name: target };
  const name = target.slice(0, lines.index);
  const isRangeAfterId = lines[2] !== undefined && !name.includes(" ");
  // In a name such as "Meeting 10:30", the colon starts no place.
  if (!FILE_NAME.test(name) && !isRangeAfterId) return { name: target };
  return { name, place: placeOfLines(lines) };
}

/** Return an address without its percent escapes, or as it is if they are malformed. */
export function decodeAddress(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

/** Return the page, the lines, the heading or the block that follows a `#`. */
function placeAfterHash(fragment: string): Place | undefined {
  const page = PAGE.exec(fragment);
  if (page) return { page: Number(page[1]) };
  const lines = LINES_AFTER_HASH.exec(fragment);
  if (lines) return placeOfLines(lines);
  return fragment ? { anchor: fragment } : undefined;
}

/** Return the place for a match whose groups are a first line and perhaps a last. */
function placeOfLines([, first, last]: RegExpExecArray): Place {
  return { start_line: Number(first), end_line: Number(last ?? first) };
}

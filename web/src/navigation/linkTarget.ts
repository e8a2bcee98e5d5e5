/** Reading what a link names: an item, and perhaps a place in it. */

import { isWebUrl, type LineRange, type Place } from "./urls";

/** An item's name, which is "" for the item that holds the link, and the place or the symbol that follows it. */
export type LinkTarget = { name: string; place?: Place; symbol?: string };

const PAGE = /(?:^|&)page=(\d{1,9})(?:&|$)/;
/** Matches lines as GitHub names them after a `#`, such as `L10-L20`. */
const LINES_AFTER_HASH = /^L(\d{1,9})(?:-L?(\d{1,9}))?$/;
const LINES_AFTER_COLON = /:(\d{1,9})(?:[-–](\d{1,9}))?$/;
const FILE_NAME = /\.[a-z]\w{0,9}$/i;
const PROGRAMMING_LANGUAGE = /^[A-Za-z]#$/;
/** Matches the address with which Logseq gives a wiki-link a label. */
const WIKI_ADDRESS = /^\[\[([^[\]]+)\]\]$/;

/** Read a target such as `Note#Heading`, `Note#^block`, `paper.pdf#page=3`, `auth.py:10-20` or `auth.py::refresh`. */
export function readTarget(target: string): LinkTarget {
  if (PROGRAMMING_LANGUAGE.test(target)) return { name: target };
  if (target.startsWith("^")) return { name: "", place: { anchor: target } };
  const hash = target.indexOf("#");
  if (hash >= 0) return { name: target.slice(0, hash).trim(), place: placeAfterHash(target.slice(hash + 1).trim()) };
  if (isWebUrl(target)) return { name: target };

  const [file = "", ...symbolParts] = target.split("::");
  if (symbolParts.length > 0 && FILE_NAME.test(file)) return { name: file, symbol: symbolParts.join("::") };

  const lines = LINES_AFTER_COLON.exec(target);
  if (!lines) return { name: target };
  const [, first, last] = lines;
  const name = target.slice(0, lines.index);
  const isRangeAfterId = last !== undefined && !name.includes(" ");
  // In a name such as "Meeting 10:30", the colon starts no place.
  if (!FILE_NAME.test(name) && !isRangeAfterId) return { name: target };
  return { name, place: { start_line: Number(first), end_line: Number(last ?? first) } };
}

/** Return the name of the item that a link is waiting for, as the server reads it. Only a file's name has lines. */
export function wantedName(target: string): string {
  const { name, place } = readTarget(target);
  return place?.start_line !== undefined && !FILE_NAME.test(name) ? target : name;
}

/** Return the lines that an anchor such as `L10-L20` names, or null. A heading of that name comes first. */
export function linesInAnchor(anchor: string): LineRange | null {
  const [, first, last = first] = LINES_AFTER_HASH.exec(anchor) ?? [];
  return first ? { first: Number(first), last: Number(last) } : null;
}

/** Return the target that a Markdown link's address stands for. */
export function targetOfAddress(address: string): string {
  return decoded(address).replace(WIKI_ADDRESS, "$1");
}

/** Return an address without its percent escapes, or as it is if they are malformed. */
function decoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

/** Return the page or the anchor that follows a `#`. */
function placeAfterHash(fragment: string): Place | undefined {
  const page = PAGE.exec(fragment);
  if (page) return { page: Number(page[1]) };
  return fragment ? { anchor: fragment } : undefined;
}

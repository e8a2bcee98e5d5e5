/** Reading an item's tags, and the colours in which dimensions are shown. */

import type { Hit } from "../api/types";

/** The values of the `kind` tag that the graph shows. */
export const DRAWN_KINDS = ["note", "docs", "code", "errors", "decisions", "standards", "reviews", "conversation"];

/** How many `--hue-N` colours the style sheets define. */
const HUE_COUNT = 8;
const HASH_SEED = 7;
const HASH_MULTIPLIER = 31;
const HASH_MODULUS = 9973;

/** Return a tag's values as a list, whether it has none, one or several. */
export function tagValues(tags: Hit["tags"], key: string): string[] {
  if (!Object.hasOwn(tags, key)) return [];
  const values = tags[key] ?? [];
  return Array.isArray(values) ? values : [values];
}

/**
 * Return a dimension's colour, such as "hue-3", which names a CSS class and a variable.
 *
 * A name always gets the same.
 */
export function dimensionHue(name: string): string {
  let hash = HASH_SEED;
  for (const letter of name.toLowerCase()) {
    const code = letter.codePointAt(0) ?? 0;
    hash = (hash * HASH_MULTIPLIER + code) % HASH_MODULUS;
  }
  return `hue-${hash % HUE_COUNT}`;
}

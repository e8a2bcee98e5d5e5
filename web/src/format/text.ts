/** Formatting text for display. */

const MAX_NAME_FROM_SUMMARY = 80;

const TABLE_RULE = /\|(?: *:?-{3,}:? *\|)+/g;
/** Horizontal rules, the marks of headings, code fences, backticks and bold. */
const MARKS = /^---$|(?<!\S)#+ |```\w*|`|\*\*/gm;
const LINK_OR_IMAGE = /!?\[([^[\]]*)\]\([^)\s]*\)/g;
/** A wiki-link, with the quotes that it has in front matter. */
const WIKI_LINK_WITH_QUOTES = /"?!?\[\[(?:[^\]|]*\|)?([^\]]*)\]\]"?/g;

type Named = { id: string; title?: string; summary?: string };

/** Return what to call an item: its title, or else the start of its summary, or else its id. */
export function displayName(item: Named): string {
  if (item.title) return item.title;
  const summary = plainText(item.summary ?? "");
  return summary.slice(0, MAX_NAME_FROM_SUMMARY) || item.id;
}

/** Return Markdown on one line, without its marks. A link becomes its label. */
export function plainText(markdown: string): string {
  return markdown
    .replace(TABLE_RULE, "")
    .replace(MARKS, "")
    .replace(LINK_OR_IMAGE, "$1")
    .replace(WIKI_LINK_WITH_QUOTES, "$1")
    .replace(/\s+/g, " ")
    .trim();
}

/** Join the facts that are not empty, with a dot between them. */
export function joinFacts(facts: (string | null | undefined)[]): string {
  return facts.filter(Boolean).join(" · ");
}

/** The indent that a piece of a text has from the list that it is in. */

/** Return the spaces and tabs that a text starts with. */
export function indentOf(text: string): string {
  return /^[ \t]*/.exec(text)?.[0] ?? "";
}

/** Return some lines without the indent of the first, which on their own would make code of them. */
export function withoutIndent(text: string): string {
  const indent = indentOf(text);
  const lines = text.split("\n").map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line));
  return lines.join("\n");
}

/** Laying out an answer that was given without a model, which is numbered excerpts followed by their numbered sources. */

/** Return the answer with each excerpt quoted below its source's link. One of another shape is returned as it is. */
export function withQuotedExcerpts(answer: string, count: number): string {
  const paragraphs = answer.split("\n\n");
  const sources = numberedParts(paragraphs.slice(-count).join("\n\n"), count);
  const excerpts = numberedParts(paragraphs.slice(0, -count).join("\n\n"), count);
  if (!sources || !excerpts) return answer;
  const quotations = excerpts.map((excerpt, position) => `${sources[position]}\n\n${asQuotation(excerpt)}`);
  return quotations.join("\n\n");
}

/** Split a text into the parts that start with `[1]`, `[2]` and so on, without those numbers. Null if one is missing. */
function numberedParts(text: string, count: number): string[] | null {
  if (!text.startsWith("[1] ")) return null;
  const parts: string[] = [];
  let rest = text.slice("[1] ".length);
  for (let number = 2; number <= count; number += 1) {
    const separator = `\n\n[${number}] `;
    const end = rest.indexOf(separator);
    if (end < 0) return null;
    parts.push(rest.slice(0, end));
    rest = rest.slice(end + separator.length);
  }
  return [...parts, rest];
}

/** Return a text as a Markdown quotation. */
function asQuotation(text: string): string {
  const lines = text.split("\n").map((line) => `> ${line}`.trimEnd());
  return lines.join("\n");
}

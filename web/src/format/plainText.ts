/**
 * Taking the marks out of a scrap of Markdown.
 *
 * A scrap may start or end anywhere, and a summary has lost its line breaks, so a Markdown parser cannot read it.
 */

import { CALLOUT_MARK } from "../markdown/syntax/callouts";

/** Matches what is not prose. Its groups are a block of code, inline code, displayed maths and inline maths. */
const CODE_OR_MATHS =
  /```[\w+#-]*([^`]*(?:`(?!``)[^`]*)*)(?:```|$)|`([^`\n]+)`|\$\$([^$]*)(?:\$\$|…$)|(?<![\\\w])\$([^\s$](?:[^$\n]*[^\s$\\])?)\$(?![\w{])/g;
/** Matches a mark that stands for code or maths while the prose around it is cleaned. Its group is a number. */
const PLACEHOLDER = /\uE000(\d+)\uE001/g;

const FRONT_MATTER = /^---\r?\n(.*?)(?:\n---(?!\S)|$)/s;
const PROPERTY = /^([^\s#:-][^:\n]*):(?!\S)(.*(?:\n[ \t-].*)*)/gm;
const TABLE_RULE = /\|(?: ?:?-+:? ?\|)+/g;
const TABLE_ROW = /^…?\|/m;
const CALLOUT = new RegExp(`${CALLOUT_MARK.source}(?!\\()`, "g");
const QUOTED_LINE = /^…?>/m;
/** Matches a wiki-link or an embed, with any quotes that it has in front matter. It may have been cut short. */
const WIKI_LINK = /("?)!?\[\[([^[\]]*)(?:\]\]\1|\]?$)/g;

/** The marks that are replaced wherever they stand, in order, with what takes their place. */
const REPLACEMENTS: [RegExp, string][] = [
  [/%%[^%]*%%|<!--[^<>]*-->/g, ""],
  [/<\/?(?:a|b|br|center|details|div|em|i|img|kbd|mark|p|span|strong|sub|summary|sup|u)(?:\s[^<>]*)?\/?>/g, " "],
  [/!?\[([^[\]]*)\]\((?:[^()]*(?:\([^()]*\)[^()]*)?\)|[^()]*$)/g, "$1"], // a link or a picture
  [/\[\^[^[\]]+\]:?|(?<!\S)\^[a-z\d-]{2,}(?!\S)/gi, ""], // a footnote's number, or a block's name
  [/(?<![^\s…])[-*+] \[ \] /g, "☐ "],
  [/(?<![^\s…])[-*+] \[[xX]\] /g, "☑ "],
  [/^(…?)[ \t]*[-*+] /gm, "$1• "],
  [/(?<![^\s…])(?:-{3,}(?!\S)|#{1,6} )/g, ""], // a rule, or a heading's mark
  [/(?<![\w*])\*\*(?!\*\*|[\s/.])(.{1,1000}?)(?<![\s/])\*\*(?![\w*])/gs, "$1"], // bold
  [/~~(?![\s~])(.{1,1000}?)(?<!\s)~~/gs, "$1"],
  [/(?<![\w=])==(?![\s=])(.{1,1000}?)(?<![\s=])==(?![\w=])/gs, "$1"],
  [/(?<!\S)(?:\*\*|~~|==)(?=\p{L}[^*~=]{0,80}…$)/gu, ""], // a mark whose partner was cut off the end
  [/^(…[^*~=]{0,80}[^\s*~=/])(?:\*\*|~~|==)(?![\w*~=])/, "$1"], // or off the start
  [/(?<![^\s(“"…])([*_])([\p{L}\p{N}\uE000][^*_]*)(?<!\s)\1(?![\p{L}\p{N}_])/gu, "$2"], // emphasis
  [/\\([*_#$|[\]])/g, "$1"],
];

/** The characters that TeX's commonest commands stand for. */
const SYMBOLS = new Map(
  (
    "cdot× times× sqrt√ int∫ sum∑ prod∏ partial∂ infty∞ pm± le≤ leq≤ ge≥ geq≥ ne≠ neq≠ approx≈ in∈ to→ " +
    "alphaα betaβ gammaγ deltaδ DeltaΔ epsilonε thetaθ lambdaλ muμ piπ rhoρ sigmaσ tauτ phiφ omegaω"
  )
    .split(" ")
    .map((entry) => [entry.slice(0, -1), entry.slice(-1)]),
);

/** Return Markdown on one line, without its marks. A link becomes its label, and code stays as it is. */
export function plainText(markdown: string): string {
  const kept: string[] = [];
  function setAside(_whole: string, block?: string, code?: string, displayed?: string, inline?: string) {
    kept.push(block ?? code ?? plainMaths(displayed ?? inline ?? ""));
    return `\uE000${kept.length - 1}\uE001`;
  }

  const prose = markdown.replace(FRONT_MATTER, (_whole, yaml) => listProperties(yaml)).replace(CODE_OR_MATHS, setAside);
  const text = plainProse(prose).replace(PLACEHOLDER, (whole, number) => kept[Number(number)] ?? whole);
  return onOneLine(text);
}

/** Return a text with one space for each run of white space, and none at its ends. */
export function onOneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Take the marks out of Markdown that has no code or maths. */
function plainProse(markdown: string): string {
  let text = markdown.replace(WIKI_LINK, (_whole, _quote, inside) => wikiLinkLabel(inside));
  text = withoutTableMarks(withoutQuoteMarks(text));
  for (const [pattern, replacement] of REPLACEMENTS) {
    text = text.replace(pattern, replacement);
  }
  return text;
}

/** Write the properties that have a value as `key: a, b · other: c`. They are read by line, as they may be cut short. */
function listProperties(yaml: string): string {
  const properties: string[] = [];
  for (const [, key, written = ""] of yaml.matchAll(PROPERTY)) {
    const values = written.split("\n").map(propertyValue).filter(Boolean);
    if (values.length > 0) properties.push(`${key}: ${values.join(", ")}`);
  }
  return `${properties.join(" · ")}\n`;
}

/** Return one line of a property's value without its dash, its quotes, or the brackets of a list. */
function propertyValue(line: string): string {
  const value = line.trim().replace(/^-(?: |$)/, "");
  return value.replace(/^\[(?!\[)(.*)\]$/, "$1").replace(/^(["'])(.*)\1$/, "$2");
}

/** Return what a wiki-link shows, given what is between its brackets. A picture's width is no label. */
function wikiLinkLabel(inside: string): string {
  const [target = "", label = ""] = inside.split(/\\?\|/);
  if (label && !/^\d+(x\d+)?$/.test(label)) return label;
  const names = target.split("#").filter((name) => name && !name.startsWith("^"));
  return names.join(" › ");
}

/** Take the marks of quotations and callouts out of a text. In one that has neither, `>` means something else. */
function withoutQuoteMarks(text: string): string {
  const withoutCallouts = text.replace(CALLOUT, "");
  if (withoutCallouts === text && !QUOTED_LINE.test(text)) return text;
  const marks = text.includes("\n") ? /(?<=^…?)>[> ]*/gm : /(?<![^\s…])>[> ]*/g;
  return withoutCallouts.replace(marks, "");
}

/** Write a table's cells with dots between them. In a text without a table, `|` means something else. */
function withoutTableMarks(text: string): string {
  const withoutRules = text.replace(/ {2,}/g, " ").replace(TABLE_RULE, "|");
  if (!TABLE_ROW.test(text) && text.search(TABLE_RULE) < 0) return text;
  const cells = withoutRules.split(/(?<!\\)\|/).map((cell) => cell.trim());
  return cells.filter(Boolean).join(" · ");
}

/** Return TeX as it might be typed in a message: `\frac{\pi}{2}` is `π/2`. */
function plainMaths(tex: string): string {
  return tex
    .replace(/\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g, (_whole, above, below) => `${asTerm(above)}/${asTerm(below)}`)
    .replace(/\\(?:begin|end)\{[^{}]*\}|\\(?:left|right|text\w*|math\w+)\b|\\[\\,;:! ]|&/g, " ")
    .replace(/\\([A-Za-z]+)/g, (command, name) => SYMBOLS.get(name) ?? command)
    .replace(/\{([^{}]*)\}/g, (_whole, group) => asTerm(group))
    .replace(/[\\{}]/g, "");
}

/** Put brackets round a piece of a formula, unless it is one name or number. */
function asTerm(piece: string): string {
  return /^[\\\p{L}\p{N}_.∞]*$/u.test(piece) ? piece : `(${piece})`;
}

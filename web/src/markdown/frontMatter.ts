/** The properties at the top of a note. They are read line by line, so they need not be valid YAML. */

/** A property's name and its values. Lines that belong to no property have the name "". */
export type Property = { name: string; values: string[] };

const YAML_BLOCK = /---[ \t]*\r?\n.*?^(?:---|\.\.\.)[ \t]*$/msy;
const TOML_BLOCK = /\+\+\+[ \t]*\r?\n.*?^\+\+\+[ \t]*$/msy;
/** Matches a paragraph that starts as no line of YAML or TOML does. The text that has it only starts with a rule. */
const PROSE = /(?:^.*\r?\n|\n[ \t]*\r?\n)(?![\s#[\]{}+.-]|[^:=\n]{1,200}[:=])/;
/** Match a line that starts a property. Their groups are its name and the rest. */
const YAML_PROPERTY = /^([^\s:#-][^:]{0,200}):(?:\s(.*))?$/;
const TOML_PROPERTY = /^([\w"'][^=]{0,200})=(.*)$/;
/** Matches what says that a text of several lines follows. */
const TEXT_FOLLOWS = /^[|>][+-]?$/;
/** Matches one value in `[a, "b, c", [[d, e]]]`. */
const VALUE_IN_BRACKETS = /"(?:\\.|[^"\\])*"|'[^']*'|\[\[[^[\]]*\]\]|[^,\s][^,]*/g;
const ONE_WIKI_LINK = /^\[\[[^[\]]*\]\]/;

/** Return the front matter that a text starts with, and its fences, or "" if it has none. */
export function frontMatterOf(text: string): string {
  for (const pattern of [YAML_BLOCK, TOML_BLOCK]) {
    pattern.lastIndex = 0;
    const match = pattern.exec(text);
    if (match && !PROSE.test(match[0])) return match[0];
  }
  return "";
}

/** Return a text with blank lines in place of its front matter, so that the other lines keep their numbers. */
export function withoutFrontMatter(text: string): string {
  const frontMatter = frontMatterOf(text);
  return frontMatter.replace(/[^\n]/g, "") + text.slice(frontMatter.length);
}

/** Return the properties in some front matter, in their order. */
export function propertiesIn(frontMatter: string): Property[] {
  const pattern = frontMatter.startsWith("+") ? TOML_PROPERTY : YAML_PROPERTY;
  const properties: Property[] = [];
  for (const line of frontMatter.split(/\r?\n/).slice(1, -1)) {
    if (!line.trim() || line.startsWith("#")) continue;
    const [, name, rest = ""] = pattern.exec(line) ?? [];
    if (name) {
      properties.push({ name: unquoted(name.trim()), values: valuesIn(rest) });
      continue;
    }
    if (properties.length === 0) properties.push({ name: "", values: [] });
    properties.at(-1)?.values.push(...valuesIn(line.replace(/^\s*-(?:\s|$)/, "")));
  }
  return properties;
}

/** Return the values on a line: none, one, or those of a list in brackets. */
function valuesIn(written: string): string[] {
  const text = written.trim();
  if (TEXT_FOLLOWS.test(text)) return [];
  const isList = text.startsWith("[") && text.endsWith("]") && !ONE_WIKI_LINK.test(text);
  const values = isList ? (text.slice(1, -1).match(VALUE_IN_BRACKETS) ?? []) : [text];
  return values.map((value) => unquoted(value.trim())).filter(Boolean);
}

/** Return a value without the quotation marks around it. */
function unquoted(value: string): string {
  if (/^".*"$/.test(value)) return value.slice(1, -1).replace(/\\(["\\])/g, "$1");
  if (/^'.*'$/.test(value)) return value.slice(1, -1).replaceAll("''", "'");
  return value;
}

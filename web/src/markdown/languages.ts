/** The languages that have syntax highlighting, in Markdown's code blocks and in the editor. */

import { javascriptLanguage, tsxLanguage, typescriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { type Language, StreamLanguage } from "@codemirror/language";
import { c, cpp, csharp, java, kotlin } from "@codemirror/legacy-modes/mode/clike";
import { go } from "@codemirror/legacy-modes/mode/go";
import { ruby } from "@codemirror/legacy-modes/mode/ruby";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { shell } from "@codemirror/legacy-modes/mode/shell";
import { standardSQL } from "@codemirror/legacy-modes/mode/sql";
import { swift } from "@codemirror/legacy-modes/mode/swift";
import { toml } from "@codemirror/legacy-modes/mode/toml";

/** What the content type of source code starts with. The language's name follows it. */
const CODE_TYPE_PREFIX = "text/x-";

const LANGUAGES: Record<string, Language> = {
  bash: StreamLanguage.define(shell),
  c: StreamLanguage.define(c),
  cpp: StreamLanguage.define(cpp),
  csharp: StreamLanguage.define(csharp),
  go: StreamLanguage.define(go),
  java: StreamLanguage.define(java),
  javascript: javascriptLanguage,
  js: javascriptLanguage,
  json: javascriptLanguage,
  jsx: tsxLanguage,
  kotlin: StreamLanguage.define(kotlin),
  py: pythonLanguage,
  python: pythonLanguage,
  ruby: StreamLanguage.define(ruby),
  rust: StreamLanguage.define(rust),
  sh: StreamLanguage.define(shell),
  sql: StreamLanguage.define(standardSQL),
  swift: StreamLanguage.define(swift),
  toml: StreamLanguage.define(toml),
  ts: typescriptLanguage,
  tsx: tsxLanguage,
  typescript: typescriptLanguage,
  yaml: yamlLanguage,
  yml: yamlLanguage,
};

/** Return whether a content type is that of source code. */
export function isCodeType(contentType: string): boolean {
  return contentType.startsWith(CODE_TYPE_PREFIX);
}

/** Return a language by its name or by a content type such as text/x-python, or null if it is unknown. */
export function findLanguage(nameOrType: string): Language | null {
  const name = nameOrType.replace(CODE_TYPE_PREFIX, "").toLowerCase();
  if (!Object.hasOwn(LANGUAGES, name)) return null;
  return LANGUAGES[name] ?? null;
}

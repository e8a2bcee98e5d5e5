/** Syntax highlighting, for the editor and for code in Markdown. */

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

const STREAMS = { c, cpp, csharp, java, kotlin, go, ruby, rust, swift, toml, bash: shell, sh: shell, sql: standardSQL };
const LANGUAGES = new Map<string, Language>([
  ...Object.entries(STREAMS).map(([name, mode]) => [name, StreamLanguage.define(mode)] as const),
  ...Object.entries({ python: pythonLanguage, py: pythonLanguage, yaml: yamlLanguage, yml: yamlLanguage }),
  ...Object.entries({ javascript: javascriptLanguage, js: javascriptLanguage, json: javascriptLanguage }),
  ...Object.entries({ typescript: typescriptLanguage, ts: typescriptLanguage, tsx: tsxLanguage, jsx: tsxLanguage }),
]);

/** By its name, or by a content type such as text/x-python. */
export function languageOf(name: string) {
  return LANGUAGES.get(name.replace("text/x-", "").toLowerCase()) ?? null;
}

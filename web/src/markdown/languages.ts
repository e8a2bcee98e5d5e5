/** The languages that have syntax highlighting, in Markdown's code blocks and in the editor. */

import { javascriptLanguage, tsxLanguage, typescriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { type Language, StreamLanguage } from "@codemirror/language";
import { c, cpp, csharp, dart, java, kotlin, scala } from "@codemirror/legacy-modes/mode/clike";
import { css, sCSS } from "@codemirror/legacy-modes/mode/css";
import { diff } from "@codemirror/legacy-modes/mode/diff";
import { dockerFile } from "@codemirror/legacy-modes/mode/dockerfile";
import { go } from "@codemirror/legacy-modes/mode/go";
import { haskell } from "@codemirror/legacy-modes/mode/haskell";
import { julia } from "@codemirror/legacy-modes/mode/julia";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { perl } from "@codemirror/legacy-modes/mode/perl";
import { powerShell } from "@codemirror/legacy-modes/mode/powershell";
import { properties } from "@codemirror/legacy-modes/mode/properties";
import { r } from "@codemirror/legacy-modes/mode/r";
import { ruby } from "@codemirror/legacy-modes/mode/ruby";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { shell } from "@codemirror/legacy-modes/mode/shell";
import { standardSQL } from "@codemirror/legacy-modes/mode/sql";
import { stex } from "@codemirror/legacy-modes/mode/stex";
import { swift } from "@codemirror/legacy-modes/mode/swift";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { html, xml } from "@codemirror/legacy-modes/mode/xml";

/** What the content type of source code starts with. The language's name follows it. */
const CODE_TYPE_PREFIX = "text/x-";

const LANGUAGES: Record<string, Language> = {
  bash: StreamLanguage.define(shell),
  c: StreamLanguage.define(c),
  cpp: StreamLanguage.define(cpp),
  csharp: StreamLanguage.define(csharp),
  css: StreamLanguage.define(css),
  dart: StreamLanguage.define(dart),
  diff: StreamLanguage.define(diff),
  dockerfile: StreamLanguage.define(dockerFile),
  go: StreamLanguage.define(go),
  haskell: StreamLanguage.define(haskell),
  html: StreamLanguage.define(html),
  ini: StreamLanguage.define(properties),
  java: StreamLanguage.define(java),
  javascript: javascriptLanguage,
  julia: StreamLanguage.define(julia),
  kotlin: StreamLanguage.define(kotlin),
  latex: StreamLanguage.define(stex),
  lua: StreamLanguage.define(lua),
  perl: StreamLanguage.define(perl),
  powershell: StreamLanguage.define(powerShell),
  python: pythonLanguage,
  r: StreamLanguage.define(r),
  ruby: StreamLanguage.define(ruby),
  rust: StreamLanguage.define(rust),
  scala: StreamLanguage.define(scala),
  scss: StreamLanguage.define(sCSS),
  sql: StreamLanguage.define(standardSQL),
  swift: StreamLanguage.define(swift),
  toml: StreamLanguage.define(toml),
  tsx: tsxLanguage,
  typescript: typescriptLanguage,
  xml: StreamLanguage.define(xml),
  yaml: yamlLanguage,
};

/** The other names of those languages. */
const ALIASES = new Map(
  Object.entries({
    "c#": "csharp",
    "c++": "cpp",
    console: "bash",
    cs: "csharp",
    docker: "dockerfile",
    golang: "go",
    js: "javascript",
    json: "javascript",
    jsonc: "javascript",
    jsx: "tsx",
    kt: "kotlin",
    patch: "diff",
    ps1: "powershell",
    py: "python",
    rb: "ruby",
    rs: "rust",
    sh: "bash",
    shell: "bash",
    svg: "xml",
    tex: "latex",
    ts: "typescript",
    yml: "yaml",
    zsh: "bash",
  }),
);

/** Return whether a content type is that of source code. */
export function isCodeType(contentType: string): boolean {
  return contentType.startsWith(CODE_TYPE_PREFIX);
}

/** Return a language by its name or by a content type such as text/x-python, or null if it is unknown. */
export function findLanguage(nameOrType: string): Language | null {
  const written = nameOrType.replace(CODE_TYPE_PREFIX, "").toLowerCase();
  const name = ALIASES.get(written) ?? written;
  if (!Object.hasOwn(LANGUAGES, name)) return null;
  return LANGUAGES[name] ?? null;
}

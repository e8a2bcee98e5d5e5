"""Which files are code, and in what language."""

from pathlib import PurePosixPath

_SUFFIXES = {
    "bash": "sh bash zsh",
    "c": "c",
    "clojure": "clj cljs",
    "cmake": "cmake",
    "cpp": "cc cpp cxx h hh hpp hxx",  # the C++ grammar reads C headers too
    "csharp": "cs",
    "css": "css scss less",
    "cython": "pyx pxd",
    "dart": "dart",
    "elixir": "ex exs",
    "go": "go",
    "graphql": "graphql gql",
    "haskell": "hs",
    "hcl": "tf hcl",
    "ini": "ini cfg conf",
    "java": "java",
    "javascript": "js jsx mjs cjs",
    "json": "json jsonc",
    "julia": "jl",
    "kotlin": "kt kts",
    "lua": "lua",
    "make": "mk",
    "perl": "pl pm",
    "php": "php",
    "powershell": "ps1",
    "protobuf": "proto",
    "python": "py pyi pyw",
    "r": "r",
    "ruby": "rb rake",
    "rust": "rs",
    "scala": "scala",
    "sql": "sql",
    "svelte": "svelte",
    "swift": "swift",
    "toml": "toml",
    "tsx": "tsx",
    "typescript": "ts mts cts",
    "vue": "vue",
    "xml": "xml",
    "yaml": "yaml yml",
    "zig": "zig",
}


def _index_by_suffix() -> dict[str, str]:
    """Turn `_SUFFIXES` round, to give the language of each suffix such as `.py`."""
    languages = {}
    for language, suffixes in _SUFFIXES.items():
        for suffix in suffixes.split():
            languages[f".{suffix}"] = language
    return languages


_BY_SUFFIX = _index_by_suffix()
_BY_NAME = {"cmakelists.txt": "cmake", "dockerfile": "docker", "gemfile": "ruby", "makefile": "make"}
_BY_INTERPRETER = {"python": "python", "node": "javascript", "ruby": "ruby", "perl": "perl", "sh": "bash"}
_ALIASES = {"c++": "cpp", "c#": "csharp", "golang": "go", "shell": "bash"}
_PREFIX = "text/x-"
_LONGEST_SHEBANG = 200

UNKNOWN_CODE = _PREFIX + "code"
CODE_TYPES = {language: _PREFIX + language for language in (*_SUFFIXES, *_BY_NAME.values())}
"""The content type of each language that is known."""
GRAMMARS = (
    "bash",
    "c",
    "cpp",
    "csharp",
    "go",
    "java",
    "javascript",
    "kotlin",
    "php",
    "python",
    "ruby",
    "rust",
    "swift",
    "tsx",
    "typescript",
)
"""The languages whose syntax is parsed. ast-grep panics on one that it lacks."""


def code_type(name: str, text: str = "") -> str | None:
    """Return the content type of a code file, from its name or its `#!` line. None for anything else."""
    path = PurePosixPath(name.lower())
    language = _BY_NAME.get(path.name) or _BY_SUFFIX.get(path.suffix) or _language_of_script(text)
    if language is None:
        return None
    return _PREFIX + language


def file_endings() -> dict[str, str]:
    """Return the language of each suffix and whole name that shows one, in lower case."""
    return _BY_SUFFIX | _BY_NAME


def language_of(content_type: str) -> str | None:
    """Return the language in a content type such as `text/x-python`; None if it is not a type of code."""
    if not content_type.startswith(_PREFIX):
        return None
    return content_type.removeprefix(_PREFIX)


def language_named(word: str) -> str:
    """Return the language that a name or a suffix stands for: `py` and `Python` are `python`."""
    word = word.strip().lower()
    return _BY_SUFFIX.get(f".{word}") or _ALIASES.get(word, word)


def _language_of_script(text: str) -> str | None:
    """Return the language of the interpreter in a text's `#!` line, if it has one that is known."""
    if not text.startswith("#!"):
        return None
    first_line = text[:_LONGEST_SHEBANG].partition("\n")[0]
    for interpreter, language in _BY_INTERPRETER.items():
        if interpreter in first_line:
            return language
    return None

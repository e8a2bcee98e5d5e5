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
_BY_SUFFIX = {f".{suffix}": language for language, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_BY_NAME = {"cmakelists.txt": "cmake", "dockerfile": "docker", "gemfile": "ruby", "makefile": "make"}
_BY_INTERPRETER = {"python": "python", "node": "javascript", "ruby": "ruby", "perl": "perl", "sh": "bash"}
_PREFIX = "text/x-"

UNKNOWN_CODE = _PREFIX + "code"
GRAMMARS = (
    *("bash", "c", "cpp", "csharp", "go", "java", "javascript", "kotlin", "php", "python", "ruby", "rust", "swift"),
    *("tsx", "typescript"),
)
"""The languages whose syntax is parsed. ast-grep panics on one that it lacks."""


def code_type(name: str, text: str = "") -> str | None:
    """The content type of a code file, from its name or its `#!` line. None for anything else."""
    path = PurePosixPath(name.lower())
    language = _BY_NAME.get(path.name) or _BY_SUFFIX.get(path.suffix)
    if language is None and text.startswith("#!"):
        line = text[:200].partition("\n")[0]
        language = next((found for word, found in _BY_INTERPRETER.items() if word in line), None)
    return _PREFIX + language if language else None


def language_of(content_type: str) -> str | None:
    return content_type.removeprefix(_PREFIX) if content_type.startswith(_PREFIX) else None


def language_named(word: str) -> str:
    """The language that a name or a suffix stands for: `py` and `Python` are `python`."""
    word = word.strip().lower()
    return _BY_SUFFIX.get(f".{word}") or {"c++": "cpp", "c#": "csharp", "golang": "go", "shell": "bash"}.get(word, word)

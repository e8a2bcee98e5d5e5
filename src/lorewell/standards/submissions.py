"""Finding the code in work that is handed in to be checked: plain code, prose with fenced code in it, or a diff."""

import re
from dataclasses import dataclass

from lorewell.core.settings import MB, Settings
from lorewell.standards.parsing import fenced_blocks
from lorewell.standards.rules import language_family
from lorewell.standards.syntax import Code
from lorewell.text.languages import GRAMMARS, language_named

# The languages that can be guessed. A line of requirements or of prose may happen to parse as one of them, so
# a text counts as code only if it also has one of these kinds of node.
_STATEMENT_KINDS = {
    "python": (
        "call",
        "function_definition",
        "class_definition",
        "assignment",
        "augmented_assignment",
        "import_statement",
        "import_from_statement",
        "try_statement",
    ),
    "typescript": (
        "call_expression",
        "function_declaration",
        "class_declaration",
        "lexical_declaration",
        "import_statement",
        "assignment_expression",
        "new_expression",
        "try_statement",
        "debugger_statement",
        "if_statement",
    ),
}
_MOST_UNPARSED_SHARE = 0.5
_TIE_MARGIN = 0.05
_FUNCTION_HEADER = re.compile(r"(?m)^\s*(async )?(def|function) \w+\(")
_SQL_OR_REQUIREMENT = re.compile(r"(?i)\s*(alter|create|drop|truncate|delete|update|insert) +[a-z]|\s*[\w.\[\]-]+==\d")
_FENCE_LINE = re.compile(r"(?m)^(```|~~~)")
_HUNK_HEADER = re.compile(r"(?m)^@@ -(?P<before>\d{1,6})(?:,\d+)? \+(?P<after>\d{1,6})(?:,\d+)? @@")
_DIFF_MARKERS = ("+", "-", " ", "")


@dataclass(frozen=True, kw_only=True)
class DiffSides:
    """The code before and after a diff, with blank lines added so that each line has its number in the file."""

    before: str
    after: str


def normalised(work: str, settings: Settings) -> str:
    """Return work without a byte order mark or Windows line ends. Refuses it if it is too large."""
    settings.enforce("max_text_mb", len(work) / MB, "The code")
    return work.removeprefix("\ufeff").replace("\r\n", "\n")


def diff_sides(text: str) -> DiffSides | None:
    """Split a diff into the code before and after it. Returns None if the text is not a diff."""
    lines = text.strip("\n").split("\n")
    if not _is_diff(text, lines):
        return None
    before: list[str] = []
    after: list[str] = []
    for line in lines:
        hunk = _HUNK_HEADER.match(line)
        marker = line[:1]
        if hunk:
            _pad_to_line(before, int(hunk["before"]))
            _pad_to_line(after, int(hunk["after"]))
        elif marker in _DIFF_MARKERS and not line.startswith(("+++ ", "--- ")):
            if marker != "+":
                before.append(line[1:])
            if marker != "-":
                after.append(line[1:])
    return DiffSides(before="\n".join(before), after="\n".join(after))


def code_pieces(work: str, language: str | None = None) -> list[Code]:
    """Cut work into the pieces that are checked: each fenced block, and the text between them.

    `language` is that of any block that names none, or without fences, of the whole work.
    """
    if not _FENCE_LINE.search(work):
        return _readings(work, language, first_line=1)
    pieces = []
    line = 1
    for block in fenced_blocks(work):
        is_whole_work = block.prose_before == work  # its fence is never closed
        pieces += _readings(block.prose_before, language if is_whole_work else None, line)
        line += block.prose_before.count("\n") + 1
        block_language = language_named(block.words[0]) if block.words else language
        pieces += _readings(block.code, block_language, line)
        line += block.code.count("\n")
    return pieces


def guess_language(text: str, first_line: int = 1) -> list[Code]:
    """Read a text as Python or TypeScript, whichever parses more of it, or failing both, as plain text.

    A line or two often fits either language, and is then returned in both.
    """
    readings = []
    for language, statement_kinds in _STATEMENT_KINDS.items():
        code = Code(text=text, language=language, first_line=first_line)
        if _looks_like_code(code, statement_kinds):
            readings.append(code)
    if not readings:
        return [Code(text=text, language=None, first_line=first_line)]
    least_unparsed = min(code.unparsed_share for code in readings)
    return [code for code in readings if code.unparsed_share <= least_unparsed + _TIE_MARGIN]


def _is_diff(text: str, lines: list[str]) -> bool:
    """Say whether a text is a unified diff, or just lines that are marked as in one, with at least one added."""
    if _HUNK_HEADER.search(text) and text.lstrip().startswith(("diff ", "--- ", "@@ ")):
        return True
    markers = {line[:1] for line in lines}
    return "+" in markers and markers.issubset(_DIFF_MARKERS)


def _pad_to_line(lines: list[str], number: int) -> None:
    """Add blank lines, so that the next one to be appended has this number."""
    lines.extend([""] * (number - 1 - len(lines)))


def _readings(text: str, language: str | None, first_line: int) -> list[Code]:
    """Return a piece of work in each language that it may be in. Of a diff, only the new side is read.

    A name for Python or TypeScript is only a hint, as the text may be prose. So is a name that means nothing.
    """
    if not text.strip():
        return []
    diff = diff_sides(text)
    if diff:
        text = diff.after
    is_known = language in GRAMMARS or language in ("sql", "json")
    if is_known and language_family(language) not in _STATEMENT_KINDS:
        return [Code(text=text, language=language, first_line=first_line)]
    return guess_language(text, first_line)


def _looks_like_code(code: Code, statement_kinds: tuple[str, ...]) -> bool:
    """Say whether a text is plausibly in its supposed language: it mostly parses, and has one of these statements."""
    if code.root is None or _SQL_OR_REQUIREMENT.match(code.text):
        return False
    if code.unparsed_share > _MOST_UNPARSED_SHARE and not _FUNCTION_HEADER.search(code.text):
        return False
    return code.root.find(any=[{"kind": kind} for kind in statement_kinds]) is not None

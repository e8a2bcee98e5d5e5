"""Cutting work into the pieces that are checked, and telling the language of each: code, data or prose."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from lorewell.standards.reading import fragments
from lorewell.standards.reading.changes import FileChange, Stretch
from lorewell.standards.reading.diffs import Hunk
from lorewell.standards.reading.other_languages import marked_language
from lorewell.standards.reading.syntax import Code
from lorewell.standards.rules.parsing import fenced_blocks
from lorewell.standards.rules.records import language_family
from lorewell.text.languages import CODE_TYPES, GRAMMARS, language_named

PieceKind: TypeAlias = Literal["file", "block", "bare", "words"]
"""What a piece is.

- `file`: surely the text of a file, and not a plan for one.
- `block`: a fenced block or a hunk, whose language is guessed.
- `bare`: text outside any block that reads as code, SQL or a list of requirements.
- `words`: any other text outside a block.
"""

FENCE_LINE = re.compile(r"(?m)^(```|~~~)")

# The languages that can be guessed. A line of requirements or of prose may happen to parse as one of them, so
# a text counts as code only if it also has one of these kinds of node.
_STATEMENT_KINDS = {
    "python": "call function_definition class_definition augmented_assignment import_statement "
    "import_from_statement try_statement",
    "typescript": "call_expression function_declaration class_declaration lexical_declaration variable_declaration "
    "import_statement assignment_expression new_expression try_statement debugger_statement if_statement "
    "interface_declaration type_alias_declaration method_definition",
    "go": "call_expression function_declaration method_declaration short_var_declaration assignment_statement "
    "var_declaration const_declaration type_declaration import_declaration composite_literal",
    "java": "method_invocation method_declaration class_declaration interface_declaration import_declaration "
    "object_creation_expression assignment_expression variable_declarator",
    "rust": "call_expression function_item let_declaration macro_invocation use_declaration struct_item enum_item "
    "impl_item const_item static_item assignment_expression",
}
_RETURN_OF_A_VALUE = {"kind": "return_statement", "regex": r"""["\[]"""}
_OTHER_STATEMENTS: dict[str, list[Any]] = {
    # To Python, "Plan: skip" is an assignment without a value.
    "python": [{"kind": "assignment", "has": {"field": "right", "regex": "."}}, _RETURN_OF_A_VALUE],
    "typescript": [_RETURN_OF_A_VALUE],
}
"""These kinds of node count only in some forms, since words parse as the others."""
_LABELLED_LINE = re.compile(r"[\w -]+:(?: [^(){}\[\]=;]*)?")
_MOST_UNPARSED_SHARE = 0.5
_TIE_MARGIN = 0.05
_FUNCTION_HEADER = re.compile(r"(?m)^[ \t]*(async )?(def|function|func|fn) \w+\(")
_KEYWORD_READ_AS_JAVA_TYPE = re.compile(r"\b(?:fn|func|function|async) \w+\(|\blet \w+ =")
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"|\\.')
_SQL = re.compile(
    r"(?:\s*--.*\n)*\s*(?:(?:ALTER|CREATE|DROP|TRUNCATE|DELETE|INSERT) [A-Z]{2}|UPDATE \S+\s+SET "
    r"|(?is:(?:alter|create|drop|truncate|delete|update|insert) +[a-z].*;\s*\Z))"
)
_REQUIREMENT = re.compile(r"[\w.-]+(?:\[[\w,]+\])?(?:(?:[=~<>!]=|[<>])\d[\w.*]*,?)+(?: *[;#].*)?")
_WORD = re.compile(r"""[("'`]?[^\W_]+(?:[-'’/.][^\W_]+)*[)"'`]?[.,:;!?]?|`\S+`[.,:;]?|[-*]""")
_LEAST_WORDS_OF_PROSE = 3
_LEAST_SHARE_OF_WORDS = 0.8
_SCRIPT = re.compile(
    r"""(?ims)^<script\b(?P<attributes>(?:[^<>"']|"[^"]*"|'[^']*')*)>(?P<code>(?:(?!^<script\b).)*?)</script>"""
)
_SCRIPT_LANGUAGE = re.compile(r"""\blang=["']?(\w+)""")
_WITH_SCRIPTS = ("vue", "svelte")


@dataclass(frozen=True, kw_only=True)
class Piece:
    """A stretch of some work that is checked by itself: a file, a hunk, a fenced block, or the prose around those."""

    kind: PieceKind
    stretch: Stretch
    readings: Sequence[Code]
    """Its text in each language that it may be in, with whatever it needs around it to parse."""
    usual_name: str = ""
    """If it names no file but is plainly SQL or a list of requirements, what such a file is called."""
    is_guessed: bool = False
    """Whether nothing but its syntax shows its language."""

    @property
    def language(self) -> str | None:
        """Its likeliest language. None for prose, and for any other text in no known language."""
        return self.readings[0].language

    @property
    def may_be_plan(self) -> bool:
        """Whether it is in no known language, and need not be a file's text."""
        return self.language is None and self.kind != "file"

    @property
    def parses(self) -> bool:
        """Whether the checks can read all of it."""
        return all(code.parses for code in self.readings)

    @property
    def may_be_words(self) -> bool:
        """Whether it is prose, or may be: a sentence that quotes some code reads as code that does not parse."""
        return self.kind == "words" or (self.kind == "bare" and not self.parses)

    @property
    def lines(self) -> range:
        """The numbers of its lines."""
        return range(self.stretch.first_line, self.stretch.first_line + self.stretch.text.count("\n") + 1)

    def nearest_line(self, line: int) -> int:
        """Return its own line that is nearest to one which may have been put around it."""
        return min(max(line, self.lines[0]), self.lines[-1])


def pieces_of(change: FileChange, *, hint: str | None = None, may_be_plan: bool = False) -> list[Piece]:
    """Cut the new text of a change into pieces. `hint` is the language that the caller names.

    A file's name settles its language, unless the text `may_be_plan` for that file. Then the name is only a hint.
    """
    if change.is_whole and (change.path or change.language):
        return _pieces_of_file(change)
    is_settled = bool(change.path) and (bool(change.hunks) or not may_be_plan)
    pieces = []
    for index, stretch in enumerate(change.new_stretches):
        hunk = change.hunks[index] if change.hunks else None
        is_fenced = not hunk and _is_fenced(stretch.text, change.language, is_settled=is_settled)
        if is_fenced:
            pieces += _fenced_pieces(stretch.text, hint or change.language)
        elif is_settled and change.language in _WITH_SCRIPTS and _SCRIPT.search(stretch.text):
            pieces += _scripts_and_markup(stretch, change.language)
        elif is_settled:
            pieces.append(_piece_in(change.language, stretch, hunk))
        else:
            piece = _guessed_piece(stretch, hint or change.language, hunk)
            pieces.append(_as_block(piece) if hunk else piece)
    return [piece for piece in pieces if piece.stretch.text.strip()]


def guess_language(text: str) -> list[Code]:
    """Read a text in each language that it may be in, or failing all, as plain text."""
    return list(_guessed_piece(Stretch(text=text), None).readings)


def is_prose(text: str) -> bool:
    """Say whether a text is nearly all plain words."""
    tokens = text.split()
    words = [token for token in tokens if _WORD.fullmatch(token)]
    return len(words) >= max(_LEAST_WORDS_OF_PROSE, _LEAST_SHARE_OF_WORDS * len(tokens))


def is_only_words(piece: Piece) -> bool:
    """Say whether a piece is prose, or too short to be more than a label such as "Before:"."""
    text = piece.stretch.text
    if piece.kind != "words" or has_added_code(text):
        return False
    return is_prose(text) or len(text.split()) < _LEAST_WORDS_OF_PROSE


def has_added_code(text: str) -> bool:
    """Say whether a text has a line that is marked as added, and is not an item in a list of prose."""
    return any(line.startswith("+") and not is_prose(line[1:]) for line in text.split("\n"))


def _pieces_of_file(change: FileChange) -> list[Piece]:
    stretch = Stretch(text=change.after)
    if change.language in _WITH_SCRIPTS:
        return _scripts_and_markup(stretch, change.language)
    code = _as_code(stretch, change.language)
    if change.old_path == change.path:  # under another path, what is as it was may have met other rules
        code = replace(code, previous=change.before)
    return [Piece(kind="file", stretch=stretch, readings=[code])]


def _scripts_and_markup(stretch: Stretch, language: str | None) -> list[Piece]:
    """Cut a Vue or Svelte component into its scripts, and the markup around them."""
    pieces = []
    for script in _SCRIPT.finditer(stretch.text):
        named = _SCRIPT_LANGUAGE.search(script["attributes"])
        first_line = stretch.first_line + stretch.text.count("\n", 0, script.start("code"))
        script_language = language_named(named[1]) if named else "javascript"
        pieces.append(_piece_in(script_language, Stretch(first_line=first_line, text=script["code"])))
    markup = _SCRIPT.sub(lambda script: "\n" * script[0].count("\n"), stretch.text)
    pieces.append(_piece_in(language, replace(stretch, text=markup)))
    return [piece for piece in pieces if piece.stretch.text.strip()]


def _is_fenced(text: str, language: str | None, *, is_settled: bool) -> bool:
    """Say whether a text is Markdown with blocks of code, and not a file or some code that has fences in it."""
    if not FENCE_LINE.search(text):
        return False
    if is_settled:
        return language is not None and FENCE_LINE.match(text.lstrip()) is not None
    # To TypeScript, a fenced block is a row of template strings.
    return not any(Code(text=text, language=each).parses for each in ("python", "java", "rust"))


def _fenced_pieces(work: str, hint: str | None) -> list[Piece]:
    """Cut Markdown into its fenced blocks and the text between them. `hint` is for any block that names no language."""
    pieces = []
    line = 1
    for block in fenced_blocks(work):
        is_whole_work = block.prose_before == work  # its fence is never closed
        prose = Stretch(first_line=line, text=block.prose_before)
        pieces.append(_guessed_piece(prose, hint if is_whole_work else None))
        line += block.prose_before.count("\n") + 1
        language = language_named(block.words[0]) if block.words else hint
        piece = _guessed_piece(Stretch(first_line=line, text=block.code), language)
        pieces.append(_as_block(piece))
        line += block.code.count("\n")
    return pieces


def _as_block(piece: Piece) -> Piece:
    return piece if piece.kind == "file" else replace(piece, kind="block")


def _piece_in(language: str | None, stretch: Stretch, hunk: Hunk | None = None) -> Piece:
    """Make a piece of a fragment whose language is known."""
    as_given = _as_code(stretch, language)
    code = _parsed(stretch, language, hunk) or fragments.completed_entries(as_given) or as_given
    return Piece(kind="file", stretch=stretch, readings=[code])


def _guessed_piece(stretch: Stretch, hint: str | None, hunk: Hunk | None = None) -> Piece:
    """Make a piece of a text that may be in any language, or be prose. A hint that means nothing is passed over."""
    text = stretch.text
    plain = Piece(kind="words", stretch=stretch, readings=[_as_code(stretch, None)])
    if not text.strip():
        return plain
    if _SQL.match(text) or (hint == "sql" and not is_prose(text)):
        return Piece(kind="bare", stretch=stretch, readings=[_as_code(stretch, "sql")], usual_name="migration.sql")
    if all(_REQUIREMENT.fullmatch(line) for line in text.strip().split("\n")):
        return replace(plain, kind="bare", usual_name="requirements.txt")
    is_guessable = language_family(hint) in _STATEMENT_KINDS
    if hint in CODE_TYPES and not is_guessable:
        return plain if is_prose(text) else _piece_in(hint, stretch, hunk)

    if all(_LABELLED_LINE.fullmatch(line.strip()) for line in text.split("\n") if line.strip()):
        return plain
    if is_guessable:
        as_hinted = _parsed(stretch, hint, hunk)
        if as_hinted and (_has_statement(as_hinted, stretch) or not is_prose(text)):
            return Piece(kind="bare", stretch=stretch, readings=[as_hinted])
    other_language = None if is_prose(text) else marked_language(text)
    if other_language:
        return replace(_piece_in(other_language, stretch, hunk), kind="bare", is_guessed=True)
    readings = _readings_that_parse(stretch, hunk)
    if not readings and is_guessable and not is_prose(text):
        readings = [_as_code(stretch, hint)]
    readings = readings or _readings_that_nearly_parse(stretch)
    return Piece(kind="bare", stretch=stretch, readings=readings, is_guessed=True) if readings else plain


def _readings_that_parse(stretch: Stretch, hunk: Hunk | None) -> list[Code]:
    """Read a text in each language in which all of it parses. A line or two often fits several."""
    readings = []
    for language in _STATEMENT_KINDS:
        if language == "java" and _KEYWORD_READ_AS_JAVA_TYPE.search(_STRING.sub("", stretch.text)):
            continue
        code = _parsed(stretch, language, hunk)
        if code is None and language == "typescript" and "<" in stretch.text:
            code = _parsed(stretch, "tsx", hunk)
        if code and _has_statement(code, stretch):
            readings.append(code)
    return readings


def _readings_that_nearly_parse(stretch: Stretch) -> list[Code]:
    """Read broken code in the languages that parse most of it. There are none for prose."""
    has_function = _FUNCTION_HEADER.search(stretch.text) is not None
    if is_prose(stretch.text) and not has_function:
        return []
    readings = []
    for language in _STATEMENT_KINDS:
        code = _as_code(stretch, language)
        if (has_function or code.unparsed_share <= _MOST_UNPARSED_SHARE) and _has_statement(code, stretch):
            readings.append(code)
    least_unparsed = min((code.unparsed_share for code in readings), default=0)
    return [code for code in readings if code.unparsed_share <= least_unparsed + _TIE_MARGIN]


def _parsed(stretch: Stretch, language: str | None, hunk: Hunk | None) -> Code | None:
    """Return a fragment in a form that parses in a language, or None if it has none."""
    if language not in GRAMMARS:
        return None
    if hunk:
        return fragments.completed_hunk(hunk, language)
    return fragments.completed(_as_code(stretch, language))


def _has_statement(code: Code, stretch: Stretch) -> bool:
    """Say whether code has a sure sign of its language on the lines of a stretch, and not only in what was added."""
    assert code.root is not None
    family = language_family(code.language) or ""
    signs: list[Any] = [{"kind": kind} for kind in _STATEMENT_KINDS[family].split()]
    signs += _OTHER_STATEMENTS.get(family, [])
    lines = stretch.numbered
    nodes = code.root.find_all(any=signs)
    return any(code.first_line + node.range().start.line in lines for node in nodes)


def _as_code(stretch: Stretch, language: str | None) -> Code:
    return Code(text=stretch.text, language=language, first_line=stretch.first_line)

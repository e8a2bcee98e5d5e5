"""A file's entries with their macros expanded, as bibtexparser splits them."""

import calendar
import logging
import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from lorewell.bibliography.dates import MONTHS
from lorewell.core.errors import quote

if TYPE_CHECKING:
    from bibtexparser import model

_LINES_WITH_PERCENT = re.compile(r"\n[ \t]*%.*(?:\n[ \t]*%.*)*")
_COMMENTED_OUT = re.compile(r"\n[% \t]*(?:@\w+ ?[{(]|[\w-]+[ \t]*=[ \t]*[{\"])")
_ENDS_FIELD = re.compile(r'(?:.*[}"]|\s*@.*|\s*[\w-]+\s*=\s*\w+),\s*')
_COMMENT_AFTER_FIELD = re.compile(r"\},[ \t]*%[^\n{}]*(?=\n)")
_WITHOUT_KEY = re.compile(r"@(?!(?i:string|comment|preamble))\w+\{(?=\s*[\w-]+\s*=)")  # as EndNote's can be
_STRAY_FIELD = re.compile(r"^[ \t]*(?:@\w[\w ]*[{(]|[\w-]+[ \t]*=[ \t]*[{\"])", re.MULTILINE)
_DELIMITER = re.compile(r'\\.|[{}"]', re.DOTALL)
_BARE_WORD = re.compile(r'[^\s#{}"]+')
_BETWEEN_PIECES = re.compile(r"(?:[\s#]|%[^\n]*)*")
_NEXT_FIELD = re.compile(r"([\w-]+)\s*=\s*")
_LISTS = {"keywords": ", ", "keyword": ", ", "groups": ", ", "file": ";", "author": " and ", "editor": " and "}
_LONGEST_MACRO = 10_000  # macros made of macros can double with each line


@dataclass(frozen=True, kw_only=True)
class BibtexEntry:
    """One entry. Its type and its fields' names are in lower case, and its values are LaTeX."""

    type: str
    key: str
    fields: dict[str, str]
    line: int = 0


@dataclass(kw_only=True)
class BibtexFile:
    """What a file holds."""

    entries: list[BibtexEntry] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    """The text of each `@comment`."""
    preambles: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    is_cut_short: bool = False
    """Whether its last block does not close."""


def parse(text: str) -> BibtexFile:
    """Split a file into entries. One that is broken gives a warning."""
    from bibtexparser.entrypoint import parse_string

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # it would print what the warnings say
    text = _LINES_WITH_PERCENT.sub(_without_comment, "\n" + text)[1:]
    text = _COMMENT_AFTER_FIELD.sub("},", text)
    text = _WITHOUT_KEY.sub(r"\g<0>,", text)
    return _BlockReader().read(parse_string(text, parse_stack=[]).blocks)


def _without_comment(lines: re.Match[str]) -> str:
    """Blank some lines that start with a percent sign, unless they may be part of a value that was wrapped there."""
    line_before = lines.string[lines.string.rfind("\n", 0, lines.start()) + 1 : lines.start()]
    follows_field = _ENDS_FIELD.fullmatch(line_before) and lines[0].count("{") == lines[0].count("}")
    if follows_field or _COMMENTED_OUT.search(lines[0]):
        return "\n" * lines[0].count("\n")
    return lines[0]


class _BlockReader:
    """Goes through a file's blocks in order, with the macros that are defined so far."""

    def __init__(self) -> None:
        self._file = BibtexFile()
        self._macros = {name.lower(): name for name in calendar.month_name[1:]}
        self._macros.update(zip(MONTHS, MONTHS, strict=True), sept="sep")
        self._unknown_macros: set[str] = set()
        self._follows_failure = False  # if so, stray text is what is left of the entry that failed

    def read(self, blocks: list["model.Block"]) -> BibtexFile:
        from bibtexparser import model

        for block in blocks:
            line = (block.start_line or 0) + 1
            while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
                block = block.ignore_error_block  # it only repeats a key or a field
            if isinstance(block, model.Entry):
                self._read_entry(block, line)
            elif isinstance(block, model.String):
                self._macros[block.key.lower()] = self._evaluate(block.value, line)[0][:_LONGEST_MACRO]
            elif isinstance(block, model.Preamble):
                self._file.preambles.append(self._evaluate(block.value.strip(), line)[0])
            elif isinstance(block, model.ExplicitComment):
                self._file.comments.append(block.comment)
            elif isinstance(block, model.ImplicitComment):
                self._check_stray_text(block.comment, line)
            elif isinstance(block, model.ParsingFailedBlock):
                start = (block.raw or "").partition("\n")[0].partition(",")[0][:60]
                name = quote(re.split("[{(]", start, maxsplit=1)[-1].strip())
                self._warn(f"the entry {name} at line {line} was not read; check its braces, quotes and commas")
            self._follows_failure = isinstance(block, model.ParsingFailedBlock)
        self._file.is_cut_short = self._follows_failure
        return self._file

    def _read_entry(self, block: "model.Entry", line: int) -> None:
        entry = BibtexEntry(type=block.entry_type.lower(), key=block.key, fields={}, line=line)
        fields = entry.fields
        for written in block.fields:
            name = written.key.lower()
            value = written.value
            if "\n" in name:  # a comment stands before it
                name = name.rpartition("\n")[2].strip()
            is_one_piece = value[:1] == "{" and value[-1] == "}" and "=" not in value and "#" not in value
            if is_one_piece and name not in fields:
                fields[name] = value[1:-1].strip()
            else:
                self._read_field(entry, name, value)
        self._file.entries.append(entry)

    def _read_field(self, entry: BibtexEntry, name: str, written: str) -> None:
        """Read a field, and any that follow it without a comma."""
        while True:
            value, rest = self._evaluate(written, entry.line)
            self._add_field(entry, name, value.strip())
            following = _NEXT_FIELD.match(rest)
            if not following:
                return
            self._warn(f"the entry {quote(entry.key)} at line {entry.line} lacks a comma after its {name}")
            name = following[1].lower()
            written = rest[following.end() :]

    def _add_field(self, entry: BibtexEntry, name: str, value: str) -> None:
        """Add a field. If the entry has it already, a list grows, and anything else is kept under another name."""
        fields = entry.fields
        if not fields.get(name):
            fields[name] = value
        elif value in ("", fields[name]):
            return
        elif name in _LISTS:
            fields[name] += _LISTS[name] + value
        else:
            number = 2
            while f"{name}-{number}" in fields:
                number += 1
            fields[f"{name}-{number}"] = value
            self._warn(
                f"the entry {quote(entry.key)} at line {entry.line} has more than one {name}; "
                f"the first is used, and the next is kept as {name}-{number}"
            )

    def _evaluate(self, written: str, line: int) -> tuple[str, str]:
        """Join the pieces of a value such as `jan # " 15"`. Also returns the rest, if another field starts in it."""
        if written in self._macros:
            return self._macros[written], ""
        pieces: list[str] = []
        position = 0
        while position < len(written):
            if pieces and _NEXT_FIELD.match(written, position):
                break
            word = _BARE_WORD.match(written, position)
            if word:
                end = word.end()
                pieces.append(self._expand(word[0], line))
            else:
                end = _end_of_piece(written, position)
                pieces.append(written[position + 1 : end - 1])
            between = _BETWEEN_PIECES.match(written, end)
            assert between is not None
            position = between.end()
            if position < len(written) and between[0].isspace():
                pieces.append(" ")
        return "".join(pieces), written[position:]

    def _expand(self, word: str, line: int) -> str:
        name = word.lower()
        if name in self._macros:
            return self._macros[name]
        if word[0].isalpha() and name not in self._unknown_macros:
            self._unknown_macros.add(name)
            self._warn(f"no @string defines {quote(word)}, first used at line {line}, so it was read as that word")
        return word

    def _check_stray_text(self, text: str, line: int) -> None:
        """Warn of text between entries that looks like a piece of one."""
        stray = _STRAY_FIELD.search(text)
        if stray and not self._follows_failure:
            line += text.count("\n", 0, stray.start())
            self._warn(f"the text at line {line} is in no entry, and was not read; check the braces before it")

    def _warn(self, clause: str) -> None:
        self._file.warnings.append(clause)


def _end_of_piece(written: str, start: int) -> int:
    """Return the position after the brace or quote that closes the one at `start`."""
    closing = '"' if written[start] == '"' else "}"
    depth = 0
    for match in _DELIMITER.finditer(written, start + 1):
        if match[0] == closing and depth == 0:
            return match.end()
        if match[0] == "{":
            depth += 1
        elif match[0] == "}":
            depth -= 1
    return len(written) + 1

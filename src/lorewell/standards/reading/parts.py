"""Finding where in its file some code belongs that is not a diff, and telling whether it is all of the file."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lorewell.index import symbols
from lorewell.standards.reading.diffs import Hunk
from lorewell.standards.reading.indentation import indentation_of
from lorewell.standards.reading.placing import FittedFile, hunk_between, lines_of, place_hunks

_LEAST_SHARE_KEPT = 0.5
"""Code that has this much of a file's lines may be all of it."""
_MOST_LINES_OF_A_STUB = 3
"""A file that is no longer may well keep none of its lines."""
_IMPORT = re.compile(r"(?:import|from|use|using|package|#include)\b|(?:const|let|var) .*\brequire\(")
_IMPORT_KEYWORDS = frozenset(["import", "from", "as", "use", "type", "const", "let", "var", "static", "self"])
_WORD = re.compile(r"\w+")


def place_part(code: str, previous: str, text: str, language: str | None) -> FittedFile | None:
    """Put some code into its file's text, if its place is sure. `previous` is what it replaces, and may be empty.

    That is where the code is already, or where the previous code is, or else in place of the definitions of its names.
    """
    hunk = hunk_between(lines_of(previous), lines_of(code))
    placed = place_hunks([hunk], text, are_numbered=False)
    if placed.is_sure:
        return placed
    return _within_lines(code, previous, text) or _as_definitions(code, text, language)


def definitions_replaced(code: str, text: str, language: str | None) -> list[Hunk]:
    """Make a hunk of each outermost definition in some code, if a text has just one definition of that name."""
    present = list(symbols.flattened(symbols.outline(text, language or "")))
    old_lines = text.split("\n")
    new_lines = code.split("\n")
    hunks = []
    for new in symbols.outline(code, language or ""):
        namesakes = [old for old in present if f".{old.name}".endswith(f".{new.name}")]
        if len(namesakes) == 1:
            before = old_lines[namesakes[0].start : namesakes[0].end]
            after = _with_margin(new_lines[new.start : new.end], indentation_of(before[0]))
            hunks.append(replace(hunk_between(before, after), new_start=new.start + 1))
    return hunks


def has_most_of(code: str, text: str) -> bool:
    """Say whether some code has most of the lines of a file's text."""
    lines = {line.strip() for line in _filled_lines(text)}
    kept = lines & {line.strip() for line in code.split("\n")}
    return len(kept) >= _LEAST_SHARE_KEPT * len(lines)


def seems_whole(code: str, text: str) -> bool:
    """Guess whether some code is meant as all of a file that has a certain text now, and not as a part of it."""
    if code.lstrip("\n").startswith((" ", "\t", "```")):
        return False
    new_lines = _filled_lines(code)
    old_lines = _filled_lines(text)
    is_rewritten = new_lines[:1] == old_lines[:1] and len(new_lines) >= len(old_lines)
    return is_rewritten or len(old_lines) <= _MOST_LINES_OF_A_STUB or has_most_of(code, text)


def is_surely_whole(code: str, text: str, language: str | None) -> bool:
    """Say whether some code seems to be all of a file, and has its definitions and the imports that it needs."""
    if not seems_whole(code, text):
        return False
    old_definitions = symbols.outline(text, language or "")
    new_definitions = symbols.outline(code, language or "")
    if not {each.name for each in old_definitions} <= {each.name for each in new_definitions}:
        return False
    old_imports = _imported_words(text)
    new_imports = _imported_words(code)
    if old_imports and not new_imports:
        return False
    return (old_imports - new_imports).isdisjoint(_WORD.findall(code))


def _within_lines(code: str, previous: str, text: str) -> FittedFile | None:
    """Replace previous code that starts or ends within a line, if the text has it once and lacks the new code."""
    if not previous.strip() or text.count(previous) != 1 or code in text:
        return None
    if indentation_of(code) != indentation_of(previous) or code.endswith("\n") != previous.endswith("\n"):
        return None
    above, _, below = text.partition(previous)
    start_of_line = above.rpartition("\n")[2]
    rest_of_line = "" if previous.endswith("\n") else below.partition("\n")[0]
    if _WORD.fullmatch(start_of_line[-1:] + previous[0]) and start_of_line:
        return None  # it is the end of a longer name
    if _WORD.fullmatch(previous[-1] + rest_of_line[:1]) and rest_of_line:
        return None
    before = lines_of(start_of_line + previous + rest_of_line)
    after = lines_of(start_of_line + code + rest_of_line)
    placed = place_hunks([hunk_between(before, after)], text, are_numbered=False)
    return placed if placed.is_sure else None


def _as_definitions(code: str, text: str, language: str | None) -> FittedFile | None:
    """Replace a text's definitions with those of some code, if the code has nothing else."""
    hunks = definitions_replaced(code, text, language)
    covered = [line for hunk in hunks for line in hunk.new_lines if line.strip()]
    if not hunks or len(covered) != len(_filled_lines(code)):
        return None
    placed = place_hunks(hunks, text, are_numbered=False)
    return placed if placed.is_sure else None


def _imported_words(code: str) -> set[str]:
    imports = [line for line in code.split("\n") if _IMPORT.match(line)]
    return set(_WORD.findall("\n".join(imports))) - _IMPORT_KEYWORDS


def _with_margin(lines: Sequence[str], margin: str) -> list[str]:
    """Move some lines sideways, so that the first has a certain indentation."""
    own_margin = indentation_of(lines[0])
    if own_margin == margin:
        return list(lines)
    return [margin + line.removeprefix(own_margin) if line.strip() else line for line in lines]


def _filled_lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.split("\n") if line.strip()]

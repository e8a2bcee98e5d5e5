"""Noting in a file's outcome that it does not parse, or that its syntax is in doubt."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

from lorewell.standards.checking.outcomes import FileOutcome, Gap
from lorewell.standards.reading.broken_files import certain_fault, is_template
from lorewell.standards.reading.changes import FileChange, old_side
from lorewell.standards.reading.json_syntax import json_fault
from lorewell.standards.reading.pieces import Piece
from lorewell.standards.reading.python_syntax import SyntaxFault
from lorewell.standards.reading.syntax import Code
from lorewell.standards.rules.records import Finding, language_family

SYNTAX_RULE = "SYNTAX"
"""In place of a rule's id, marks the finding that a file does not parse."""


def keeps_language(change: FileChange) -> bool:
    """Say whether a file is in the same language under its old path as under its new one."""
    if change.old_path == change.path:
        return True
    return language_family(change.language) == language_family(old_side(change).language)


def note_doubtful_syntax(piece: Piece, outcome: FileOutcome) -> None:
    """Add a notice if the checks could read some Python that this Python's own parser could not."""
    code = piece.readings[0]
    if code.python_fault and code.parses:
        line = piece.nearest_line(code.first_line + code.python_fault.line - 1)
        outcome.notices.append(
            f"The rules were checked, but the syntax is not confirmed from line {line} on. "
            "The Python that runs Lorewell cannot parse it, though a later one may."
        )


def add_syntax_error(pieces: Sequence[Piece], outcome: FileOutcome) -> None:
    """Add an error if a whole file surely does not parse, unless it did not before the change either."""
    change = outcome.change
    if not change.is_whole or len(pieces) != 1 or len(pieces[0].readings) != 1:
        return
    code = pieces[0].readings[0]
    fault = _fault_in(code, change.path) if code.text == change.after else None
    if fault is None:
        return
    if code.language == "json":  # it has no syntax tree, so nothing else notes this
        outcome.gaps.append(Gap(kind="unparsed", reason=f"it does not parse at line {fault.line}"))
    if not fault.is_certain or is_template(code.text):
        return
    if change.before and keeps_language(change) and _fault_in(replace(code, text=change.before), change.path):
        return
    outcome.is_broken = True
    outcome.findings.append(
        Finding(
            rule_id=SYNTAX_RULE,
            rule_title="A File Must Parse",
            message=f"The file does not parse: {fault.message}",
            severity="error",
            suggestion="Correct the syntax, so that the rules can be checked.",
            line=fault.line,
            found_by="check",
        )
    )


def _fault_in(code: Code, path: str) -> SyntaxFault | None:
    if code.language == "json":
        return json_fault(code.text, path)
    is_suspect = not code.parses or code.text != textwrap.dedent(code.text)
    return certain_fault(code) if is_suspect else None

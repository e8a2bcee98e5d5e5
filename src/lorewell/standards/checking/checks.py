"""Running a rule's machine checks. Those on code see its syntax tree, and so pass over comments and strings."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ast_grep_py import SgNode

from lorewell.core.errors import InputError, one_line, suggest
from lorewell.core.settings import Settings
from lorewell.standards.reading.syntax import Code
from lorewell.standards.rules.patterns import compiled
from lorewell.standards.rules.records import PLAN, SEVERITIES, TEXT, Finding, Snippet, Standard, language_family
from lorewell.standards.tracing.matching import traced
from lorewell.standards.tracing.readers import READERS
from lorewell.standards.tracing.use_checks import UseCheck, parse_use_checks
from lorewell.text import pasted_yaml, shortening
from lorewell.text.languages import GRAMMARS

_ORIGIN_WIDTH = 80
_COMMENT = re.compile(r"(?m)(?:^|(?<=\s))(?:#|-- |// ).*$|/\*(?=\s)[^*]*\*/")
_SQL_STRING = re.compile(r"'(?:[^']|'')*'")


def is_for(check: Snippet, code: Code) -> bool:
    """Say whether a check is for some code: a regular expression if that has no syntax tree, or one in its language.

    A check in no known language is for all code, so that it fails where it will be noticed.
    """
    if check.language == TEXT:
        return code.root is None
    if check.language not in GRAMMARS:
        return True
    return code.root is not None and language_family(code.language) == language_family(check.language)


def run(rule: Standard, checks: Sequence[Snippet], code: Code, settings: Settings) -> list[Finding]:
    """Run some of a rule's checks on code that they are for. Raises `InputError` if one is broken."""
    findings = []
    use_checks = []
    for check in checks:
        if check.language == TEXT:
            findings += _text_matches(rule, check, code)
        elif "uses" in _loaded(check, settings):
            use_checks += _use_checks(check, settings)
        else:
            findings += _ast_grep_matches(rule, _loaded(check, settings), code)
    if use_checks:
        # They run together, so that one fault is reported once.
        findings += _forbidden_uses(rule, use_checks, code)
    return findings


def compile_check(check: Snippet, settings: Settings) -> None:
    """Compile all of a check, which running it may not. Raises `InputError` if it is malformed."""
    if check.language == TEXT:
        _text_pattern(check)
        return
    written = _loaded(check, settings)
    if "uses" in written:
        for use_check in _use_checks(check, settings):
            use_check.compile_all()
        return
    compiled(str(written.get("in_file", "")))
    _find_all(Code(text="", language=check.language), written)


def _text_matches(rule: Standard, check: Snippet, code: Code) -> list[Finding]:
    text = _without_comments(code)
    matches = _text_pattern(check).finditer(text)
    return [Finding.of(rule, code.first_line + text.count("\n", 0, match.start())) for match in matches]


def _ast_grep_matches(rule: Standard, written: dict[str, Any], code: Code) -> list[Finding]:
    """Run an ast-grep rule. That compiles it anew each time, which its own `in_file` can spare most files."""
    if not compiled(str(written.get("in_file", ""))).search(code.text):
        return []
    return [Finding.of(rule, code.first_line + node.range().start.line) for node in _find_all(code, written)]


def _forbidden_uses(rule: Standard, use_checks: Sequence[UseCheck], code: Code) -> list[Finding]:
    """Follow the values in some code, and give a finding for each use that a check forbids."""
    assert code.root is not None
    findings = []
    for found in traced(code.root, language_family(code.language) or "", code.previous).forbidden(use_checks):
        message = found.check.message or rule.message or rule.title
        if found.check.provenance in ("request", "number") and found.trace is not None:
            message = f"{message.rstrip('.')}: {shortening.shorten(found.trace.origin, _ORIGIN_WIDTH)}"
        finding = Finding.of(rule, code.first_line + found.line, message)
        # A check can be milder than its rule but no graver, so lowering the rule's severity lowers them all.
        severity = max(rule.severity, found.check.severity or rule.severity, key=SEVERITIES.index)
        findings.append(replace(finding, severity=severity))
    return findings


def _without_comments(code: Code) -> str:
    """Return a text without comments, or SQL's strings. Each line keeps its number."""
    text = code.text
    if code.language == "sql":
        text = _SQL_STRING.sub(_line_breaks_of, text)
    return _COMMENT.sub(_line_breaks_of, text)


def _line_breaks_of(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _find_all(code: Code, written: dict[str, Any]) -> list[SgNode]:
    """Run an ast-grep rule or configuration on some code, and raise `InputError` if ast-grep refuses it."""
    assert code.root is not None
    config: Any = {key: value for key, value in written.items() if key != "in_file"}
    if "rule" not in config:
        config = {"rule": config}
    try:
        return code.root.find_all(config)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # it raises plain Exceptions, and panics, which are not even those
        raise InputError(f"Its check is not a valid ast-grep rule: {one_line(error)}. Correct it.") from error


@lru_cache(maxsize=1024)
def _loaded(check: Snippet, settings: Settings) -> dict[str, Any]:
    """Parse a check on code. It is a list of `uses`, an ast-grep rule, or ast-grep's whole configuration for one."""
    if check.language not in GRAMMARS:
        choices = suggest(check.language, [*GRAMMARS, TEXT, PLAN])
        raise InputError(f"Its check names no language that can be parsed. Start it with ```check LANGUAGE. {choices}")
    loaded = pasted_yaml.load(check.text, settings, "Its check")
    if not isinstance(loaded, dict):
        raise InputError("Its check is not an ast-grep rule. Write one such as `pattern: eval($$$)`.")
    return loaded


@lru_cache(maxsize=1024)
def _use_checks(check: Snippet, settings: Settings) -> list[UseCheck]:
    if language_family(check.language) not in READERS:
        raise InputError(f"Its check has `uses`, which are only for {', '.join(READERS)}. Write an ast-grep rule.")
    return parse_use_checks(_loaded(check, settings))


def _text_pattern(check: Snippet) -> re.Pattern[str]:
    """Compile a check on text, each line of which is an alternative regular expression. Case is ignored."""
    alternatives = [f"(?:{line})" for line in check.text.strip().split("\n") if line]
    return compiled("|".join(alternatives), re.IGNORECASE | re.MULTILINE)

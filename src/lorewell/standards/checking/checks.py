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
from lorewell.standards.rules.records import PLAN, SEVERITIES, TEXT, Finding, Snippet, Standard, language_family
from lorewell.standards.tracing.matching import traced
from lorewell.standards.tracing.readers import READERS
from lorewell.standards.tracing.use_checks import UseCheck, compiled, parse_use_checks
from lorewell.text import shortening
from lorewell.text.languages import GRAMMARS
from lorewell.text.user_yaml import load_text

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


def run(rule: Standard, check: Snippet, code: Code, settings: Settings) -> list[Finding]:
    """Run one of a rule's checks on code that it is for. Raises `InputError` if the check is broken."""
    if check.language == TEXT:
        text = _without_comments(code)
        matches = _compile_pattern(check.text).finditer(text)
        return [Finding.of(rule, code.first_line + text.count("\n", 0, match.start())) for match in matches]
    written = _loaded(check, settings)
    assert code.root is not None
    if "uses" in written:
        return _run_on_uses(rule, check, code, settings)
    return _ast_grep_matches(rule, written, code)


def _ast_grep_matches(rule: Standard, written: dict[str, Any], code: Code) -> list[Finding]:
    """Run an ast-grep rule. That compiles it anew each time, which its own `in_file` can spare most files."""
    assert code.root is not None
    config = dict(written)
    needed = str(config.pop("in_file", ""))
    if code.text and not compiled(needed).search(code.text):
        return []
    if "rule" not in config:
        config = {"rule": config}
    return [Finding.of(rule, code.first_line + node.range().start.line) for node in _find_all(code.root, config)]


def _run_on_uses(rule: Standard, check: Snippet, code: Code, settings: Settings) -> list[Finding]:
    """Run a check on uses. All of a rule's run together with the first, so that one fault is reported once."""
    together = [other for other in rule.checks if is_for(other, code) and "uses" in _loaded(other, settings)]
    if check != together[0]:
        return []
    use_checks = []
    for other in together:
        use_checks += _use_checks(other, settings)
    return _forbidden_uses(rule, use_checks, code)


def _forbidden_uses(rule: Standard, use_checks: Sequence[UseCheck], code: Code) -> list[Finding]:
    """Follow the values in some code, and give a finding for each use that a check forbids."""
    assert code.root is not None
    if not code.text:
        # Patterns are compiled at their first use. Empty code is how a rule is tried when it is saved.
        for use_check in use_checks:
            use_check.compile_all()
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


def _find_all(root: SgNode, config: Any) -> list[SgNode]:
    """Run an ast-grep rule on a syntax tree, and raise `InputError` if ast-grep refuses the rule."""
    try:
        return root.find_all(config)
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
    loaded = load_text(check.text, settings, "Its check")
    if not isinstance(loaded, dict):
        raise InputError("Its check is not an ast-grep rule. Write one such as `pattern: eval($$$)`.")
    return loaded


@lru_cache(maxsize=1024)
def _use_checks(check: Snippet, settings: Settings) -> list[UseCheck]:
    if language_family(check.language) not in READERS:
        raise InputError(f"Its check has `uses`, which are only for {', '.join(READERS)}. Write an ast-grep rule.")
    return parse_use_checks(_loaded(check, settings))


def _compile_pattern(check_text: str) -> re.Pattern[str]:
    """Compile a check on text, each line of which is an alternative regular expression. Case is ignored."""
    alternatives = [f"(?:{line})" for line in check_text.strip().split("\n") if line]
    try:
        return re.compile("|".join(alternatives), re.IGNORECASE | re.MULTILINE)
    except (re.error, RecursionError, OverflowError) as error:
        raise InputError(f"Its check is not a regular expression: {one_line(error)}. Correct it.") from error

"""Reading a rule's fields: the lines such as `Severity: error`, in its section or in its document's front matter."""

import re
from dataclasses import replace
from typing import cast, get_args

from lorewell.core.errors import quote, suggest
from lorewell.core.types import Domain
from lorewell.standards.rules.records import SEVERITIES, Severity, Standard
from lorewell.text.languages import language_named

# A name, perhaps as a bullet or in bold, and then a value that may go on over indented lines.
_FIELD = re.compile(
    r"^[ \t]*(?:[-*+] +)?[*_]*(domain|languages?|actions?(?:[ _]types?)?|severity|paths?|message|suggestion|rationale"
    # Prose may well start with these two, so they are fields only with a value that fits.
    r"|cwe(?=[*_]*:[*_]* *(?:(?:CWE-)?\d{1,5}\b[, ]*)+$)|in tests(?=[*_]*:[*_]* *(?:yes|no)\.? *$))"
    r"[*_]*:[*_]* *(.*(?:\n[ \t]+(?![-*+] )\S.*)*)\n?",
    re.IGNORECASE | re.MULTILINE,
)
_SEVERITY_SYNONYMS = {
    "critical": "error",
    "high": "error",
    "must": "error",
    "medium": "warning",
    "should": "warning",
    "low": "info",
    "may": "info",
}


def with_fields(rule: Standard, text: str) -> Standard:
    """Return a rule with the fields that a text sets. A value that cannot be read is added to its `problems`."""
    for name, written in _FIELD.findall(text):
        rule = _with_field(rule, name.lower(), " ".join(written.split()))
    return rule


def strip_fields(text: str) -> str:
    """Return a text without the lines that set fields."""
    return _FIELD.sub("", text)


def _with_field(rule: Standard, name: str, value: str) -> Standard:
    """Return a rule with one field set from its written value."""
    words = _listed_words(value)
    if name in ("severity", "domain"):
        return _with_choice(rule, name, value)
    if name.startswith("language"):
        return replace(rule, languages=tuple(map(language_named, words)))
    if name.startswith("action"):
        return replace(rule, action_types=tuple(map(str.lower, words)))
    if name.startswith("path"):
        return _with_paths(rule, words)
    if name == "cwe":
        return replace(rule, cwe=tuple(int(number) for number in re.findall(r"\d+", value)))
    if name == "in tests":
        return replace(rule, holds_in_tests=value.lower().startswith("yes"))
    if name == "message":
        return replace(rule, message=value)
    if name == "suggestion":
        return replace(rule, suggestion=value)
    return replace(rule, rationale=value)


def _listed_words(value: str) -> list[str]:
    """Split a value at its commas and spaces, dropping quotes and brackets. `all` and `any` give an empty list."""
    if value.lower() in ("all", "any"):
        return []
    words = []
    for written in re.split(r"[,\s]+", value):
        word = written.strip("`'\"[]")
        if word:
            words.append(word)
    return words


def _with_choice(rule: Standard, name: str, value: str) -> Standard:
    """Set a rule's `severity` or `domain` from the first word of a value, if that is one of the choices."""
    words = _listed_words(value)
    word = words[0].strip("*_.").lower() if words else ""
    word = _SEVERITY_SYNONYMS.get(word, word)
    choices = SEVERITIES if name == "severity" else get_args(Domain)
    if word not in choices:
        return _with_problem(rule, f"{quote(value)} is not a {name}. {suggest(word, choices)}")
    if name == "severity":
        return replace(rule, severity=cast(Severity, word))
    return replace(rule, domain=cast(Domain, word))


def _with_paths(rule: Standard, patterns: list[str]) -> Standard:
    """Set a rule's `paths` to those of the patterns that are valid."""
    valid = []
    for pattern in patterns:
        if _is_gitignore_pattern(pattern):
            valid.append(pattern)
        else:
            rule = _with_problem(rule, f"{quote(pattern)} is not a pattern as in .gitignore. Correct it.")
    return replace(rule, paths=tuple(valid))


def _with_problem(rule: Standard, problem: str) -> Standard:
    return replace(rule, problems=(*rule.problems, problem))


def _is_gitignore_pattern(pattern: str) -> bool:
    from pathspec import GitIgnoreSpec

    try:
        GitIgnoreSpec.from_lines([pattern])
    except (ValueError, re.error):
        return False
    return True

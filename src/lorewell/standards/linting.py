"""Checking a rule itself, when it is written."""

from collections.abc import Iterator

from lorewell.core.errors import InputError, quote
from lorewell.core.settings import Settings
from lorewell.standards.rules import TEXT, Snippet, Standard
from lorewell.standards.submissions import guess_language
from lorewell.standards.syntax import Code

_EXAMPLE_WIDTH = 60


def faults_of(rule: Standard, settings: Settings) -> Iterator[str]:
    """Yield what is wrong with a rule: a field, a check that does not compile, or one that its examples contradict."""
    yield from rule.problems
    try:
        for check in rule.checks:
            _compile(check, settings)
        for example in rule.bad:
            if _is_flagged(example, rule, settings) is False:
                yield f"Its check passes its bad example {_quoted(example)}. Correct one of them."
        for example in rule.good:
            if _is_flagged(example, rule, settings):
                yield f"Its check fails its good example {_quoted(example)}. Correct one of them."
    except InputError as error:
        yield str(error)


def _compile(check: Snippet, settings: Settings) -> None:
    """Run a check on empty code, which raises `InputError` if the check is malformed."""
    language = None if check.language == TEXT else check.language
    Code(text="", language=language).lines_matching(check, settings)


def _is_flagged(example: Snippet, rule: Standard, settings: Settings) -> bool | None:
    """Say whether any of a rule's checks matches an example. Returns None if none of them is for its language."""
    readings = [Code(text=example.text, language=example.language)]
    if not example.language:
        readings = guess_language(example.text)
    was_checked = False
    for code in readings:
        for check in filter(code.takes, rule.checks):
            if code.lines_matching(check, settings):
                return True
            was_checked = True
    return False if was_checked else None


def _quoted(example: Snippet) -> str:
    return quote(example.text.strip(), _EXAMPLE_WIDTH)

"""Which files a rule is for. Paths are from the top of a checkout, unless they are absolute or lead out of it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from pathspec import GitIgnoreSpec

from lorewell.index.roles import role_of_file
from lorewell.standards.rules.records import Standard
from lorewell.text.languages import UNKNOWN_CODE

_OUTSIDE_CHECKOUT = re.compile(r"/|[A-Za-z]:|~/|\.\./")


def applies_to(rule: Standard, path: str) -> bool:
    """Say whether a file's path matches a rule's patterns. A rule without any applies to every file.

    Where the repository starts in an absolute path is not known, so any of its folders may be the top.
    """
    if not rule.paths:
        return True
    patterns = _compiled(rule.paths)
    if not _OUTSIDE_CHECKOUT.match(path):
        return patterns.match_file(path)
    parts = path.split("/")
    return any(patterns.match_file("/".join(parts[top:])) for top in range(len(parts)))


def is_test_or_example(path: str) -> bool:
    """Say whether a path is that of a test or an example. Folders that may be above the checkout do not count."""
    if _OUTSIDE_CHECKOUT.match(path):
        path = path.rpartition("/")[2]
    return role_of_file(path, UNKNOWN_CODE) in ("test", "example")


def rules_for_file(rules: Sequence[Standard], path: str) -> list[Standard]:
    """Return the rules as they hold for a file. In a test or an example, some have fewer checks, or do not hold."""
    if not is_test_or_example(path):
        return list(rules)
    held = []
    for rule in rules:
        lasting_checks = tuple(check for check in rule.checks if check.always)
        if rule.holds_in_tests:
            held.append(rule)
        elif lasting_checks:
            held.append(replace(rule, checks=lasting_checks))
    return held


@lru_cache(maxsize=256)
def _compiled(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines(patterns)

"""Telling by its subject, in English, whether a commit fixes or reverts something."""

import re

_REVERT = re.compile(r"\b(?:revert(?:s|ed|ing)?|roll(?:s|ed)? back|back(?:s|ed)? out)\b|^(?:rollback|undo)\b", re.I)
_OF_MERGE_OR_REVERT = re.compile(r"(?i)revert.*\b(?:revert|merge)\b")
_FIX = re.compile(
    r"\b(?:(?:bug|hot)?fix(?:es|ed|ing)?|bug|regression|crash(?:es)?|leak|deadlock|race condition"
    r"|work ?around|CVE-\d+)\b",
    re.IGNORECASE,
)
_COSMETIC = re.compile(
    r"\b(?:typos?|spelling|grammar|wording|lint\w*|formatting|whitespace|indentation|style|pep ?8|flake8|clippy|mypy"
    r"|pyright|typing|type (?:hint|annotation)s?|docs?|docstrings?|documentation|comments?|readme|changelog|links?)\b",
    re.IGNORECASE,
)


def reverts(subject: str) -> bool:
    """Tell whether a commit takes another back."""
    return _REVERT.search(subject) is not None


def mends(subject: str) -> bool:
    """Tell whether a commit is a revert of one change, or a fix of more than looks."""
    if reverts(subject):
        return not _OF_MERGE_OR_REVERT.search(subject)
    return bool(_FIX.search(subject)) and not _COSMETIC.search(subject)

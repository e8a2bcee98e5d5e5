"""Reading the `lorewell: allow` comments by which code sets a finding aside."""

import re
from collections.abc import Mapping

from lorewell.standards.rules.records import Finding

_ALLOW_COMMENT = re.compile(r"(?:#|//|--|/\*)\s*lorewell: *allow (?P<ids>[\w/:, -]+)")
_ID_SEPARATOR = re.compile(r":?(?:[, ]+|$)")


def is_allowed(finding: Finding, lines: Mapping[int, str]) -> bool:
    """Say whether a comment on a finding's line, or alone on the line above, names its rule. `lines` are by number."""
    if not finding.line:
        return False
    on_line = _ALLOW_COMMENT.search(lines.get(finding.line, ""))
    above = _ALLOW_COMMENT.match(lines.get(finding.line - 1, "").strip())
    for comment in (on_line, above):
        if comment and not _is_inside_quotes(comment) and finding.rule_id in _ID_SEPARATOR.split(comment["ids"]):
            return True
    return False


def _is_inside_quotes(match: re.Match[str]) -> bool:
    before = match.string[: match.start()]
    return any(before.count(mark) % 2 == 1 for mark in "'\"`")

"""Which files a rule is for."""

import re
from functools import lru_cache

from pathspec import GitIgnoreSpec

from lorewell.standards.rules.records import Standard

_ABSOLUTE_PATH = re.compile(r"/|[A-Za-z]:")


def applies_to(rule: Standard, path: str) -> bool:
    """Say whether a file's path matches a rule's patterns. A rule without any applies to every file.

    Where the repository starts in an absolute path is not known, so any of its folders may be the top.
    """
    if not rule.paths:
        return True
    patterns = _compiled(rule.paths)
    if not _ABSOLUTE_PATH.match(path):
        return patterns.match_file(path)
    parts = path.split("/")
    return any(patterns.match_file("/".join(parts[top:])) for top in range(len(parts)))


@lru_cache(maxsize=256)
def _compiled(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines(patterns)

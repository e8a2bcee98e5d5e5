"""Telling whether a checkout's history has changed since it was taken in. Every call asks, so it reads no commit."""

import hashlib
from pathlib import Path

from lorewell.sources.git_excludes import excludes_of
from lorewell.sources.history import heads
from lorewell.sources.ignoring import IGNORE_FILES
from lorewell.sources.locations import path_of
from lorewell.sources.signatures import signature_at
from lorewell.store.checkouts import Checkout, HistoryMark

_DIGEST_LENGTH = 16


def present_mark(checkout: Checkout, most: int) -> HistoryMark:
    """Return the mark that a checkout would get now, but for the hash of its commit, which takes git to find."""
    top = path_of(checkout.root)
    terms: list[object] = [most, sorted(heads.shallow_boundary(top))]
    terms += _ignore_signatures(top)
    for addition in checkout.additions:
        terms += [addition.selection, addition.tags.get("project"), sorted(addition.caller.grants)]
    digest = hashlib.sha256(repr(terms).encode()).hexdigest()[:_DIGEST_LENGTH]
    return HistoryMark(most=most, terms=digest, signature=heads.head_signature(top))


def _ignore_signatures(top: Path) -> list[str]:
    """List the signatures of the files of patterns that hold for a whole working tree."""
    excludes = excludes_of(top)
    files = [excludes.repository_file, *(top / name for name in IGNORE_FILES)]
    if excludes.users_file and excludes.users_file.exists():
        files.append(excludes.users_file)
    return [signature_at(str(file)) for file in files]


def is_outdated(checkout: Checkout) -> bool:
    """Tell whether a checkout's history is kept, and may differ from what the store has of it."""
    recorded = checkout.history
    if not recorded.most:
        return False
    present = present_mark(checkout, recorded.most)
    return present.terms != recorded.terms or present.signature != recorded.signature

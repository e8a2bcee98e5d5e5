"""Telling whether a checkout's history has changed since it was taken in. It runs no git, as every call asks."""

import hashlib

from lorewell.sources.changes import signature_at
from lorewell.sources.history import heads
from lorewell.sources.ignoring import IGNORE_FILES
from lorewell.sources.locations import path_of
from lorewell.store.checkouts import Checkout, HistoryMark

_DIGEST_LENGTH = 16


def present_mark(checkout: Checkout, most: int) -> HistoryMark:
    """Return the mark that a checkout would get now, but for the hash of its commit, which takes git to find."""
    top = path_of(checkout.root)
    terms: list[object] = [most, sorted(heads.shallow_boundary(top))]
    terms += [signature_at(str(top / name)) for name in IGNORE_FILES]
    for addition in checkout.additions:
        terms += [addition.selection, addition.tags.get("project"), sorted(addition.caller.grants)]
    digest = hashlib.sha256(repr(terms).encode()).hexdigest()[:_DIGEST_LENGTH]
    return HistoryMark(most=most, terms=digest, signature=heads.head_signature(top))


def is_outdated(checkout: Checkout) -> bool:
    """Tell whether a checkout's history is kept, and may differ from what the store has of it."""
    recorded = checkout.history
    if not recorded.most:
        return False
    present = present_mark(checkout, recorded.most)
    return present.terms != recorded.terms or present.signature != recorded.signature

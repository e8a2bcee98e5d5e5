"""Profiles: what a search knows of an item's text as a whole, and how that text was indexed.

An item has one for its own text, and one for each other text that its file has in some checkout.
"""

import zlib
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import Select, bindparam, delete, insert, or_, select

from lorewell.store.backends.database import Database
from lorewell.store.backends.expressions import among, listed
from lorewell.store.index.postings import Keys
from lorewell.store.schema import profiles

RECIPE = 2
"""Rises when the way of cutting text into passages and terms changes. A worker then indexes older items again."""

_PASSAGE = np.dtype([("key", "<i8"), ("digest", "<u4")])

_INSERT = insert(profiles)
_DELETE = delete(profiles).where(profiles.c.item_key == bindparam("item"))
_PASSAGE_LISTS = select(profiles.c.item_key, profiles.c.variant, profiles.c.passages).where(
    among(profiles.c.item_key, listed("keys"))
)


class TextProfile(NamedTuple):
    """The profile of one text, as it is written."""

    variant: str
    passage_keys: Sequence[int]
    passage_texts: Sequence[str]
    length: int
    """How many terms its passages have."""
    generated: bool
    """Whether it says that a program wrote it."""
    most_tokens: int
    """None of its passages has more tokens than this."""


class PassageList(NamedTuple):
    """The passages of one text, in the text's order."""

    keys: Keys
    digests: Keys
    """A checksum of each one's words. Copies of a text have the same."""


class Profiles:
    """The profiles of the whole store. Those who read them must leave out what their caller may not see."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, profiles_by_item: Mapping[int, Sequence[TextProfile]]) -> None:
        """Store the profiles of some items that have none, by their keys."""
        rows = []
        for item_key, new in profiles_by_item.items():
            rows += [_row(item_key, profile) for profile in new]
        self._db.run(_INSERT, rows)

    def remove(self, item_key: int) -> None:
        """Delete an item's profiles."""
        self._db.writer.execute(_DELETE, {"item": item_key})

    def passage_lists(self, item_keys: Collection[int]) -> dict[tuple[int, str], PassageList]:
        """Return the passages of each text of these items, by the item's key and the text's variant."""
        if not item_keys:
            return {}
        with self._db.read() as connection:
            rows = connection.execute(_PASSAGE_LISTS, {"keys": item_keys}).all()
        lists = {}
        for item_key, variant, data in rows:
            stored = np.frombuffer(data, _PASSAGE)
            lists[item_key, variant] = PassageList(keys=stored["key"], digests=stored["digest"])
        return lists


def outdated(most_tokens: int | None) -> Select[int]:
    """Select the keys of the items that an older recipe indexed, or whose passages may have over `most_tokens`."""
    is_outdated = profiles.c.recipe < RECIPE
    if most_tokens is not None:
        is_outdated = or_(is_outdated, profiles.c.most_tokens > most_tokens)
    return select(profiles.c.item_key).where(is_outdated)


def _row(item_key: int, profile: TextProfile) -> dict[str, object]:
    digests = [zlib.crc32(" ".join(text.split()).encode()) for text in profile.passage_texts]
    passages = np.array(list(zip(profile.passage_keys, digests, strict=True)), _PASSAGE)
    return {
        "item_key": item_key,
        "variant": profile.variant,
        "recipe": RECIPE,
        "most_tokens": profile.most_tokens,
        "size": len(passages),
        "length": profile.length,
        "is_generated": profile.generated,
        "passages": passages.tobytes(),
    }

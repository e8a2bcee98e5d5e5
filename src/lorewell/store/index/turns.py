"""The items that have a thread tag, in the order in which they were said."""

import re
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import CompoundSelect, delete, insert, select, tuple_, union_all

from lorewell.core.types import Header, State, fold
from lorewell.store.backends.expressions import among, listed
from lorewell.store.schema import items, passages, turns
from lorewell.store.scope import Scope

_REACH = 4
_ROLES = frozenset({"user", "assistant", "system", "developer", "human", "ai", "model", "tool", "unknown"})
_FIRST_NAME = re.compile(r"(?:(?:dr|mr|mrs|ms|prof)\.? +)?\W*(\w+)")


class TurnPassage(NamedTuple):
    """A passage of a turn."""

    key: int
    thread: str
    created: str
    speaker: str
    text: str


class Turns:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._db = scope, scope.db

    def place(self, old: Header | None, new: Header) -> None:
        before, after = old and _row(old), _row(new)
        if before and before != after:
            self._db.writer.execute(delete(turns).where(turns.c.item_key == new.key))
        if after and before != after:
            self._db.writer.execute(insert(turns), after)

    def speakers(self, words: Collection[str]) -> set[str]:
        """Those of these folded words that are the first name of someone who speaks in a thread."""
        query = _SPEAKER.join(items).where(self._scope.visible()) if self._scope.limited else _SPEAKER
        found: set[str] = set()
        with self._db.read() as connection:
            while name := connection.scalar(query, {"words": set(words) - found}):
                found.add(name)
        return found

    def around(self, item_keys: Collection[int]) -> list[list[TurnPassage]]:
        """For each of these turns, a stretch of its conversation with it in the middle."""
        stretches: dict[int, list[tuple[str, int]]] = defaultdict(list)
        said = defaultdict(list)
        with self._db.read() as connection:
            for centre, created, key in connection.execute(_AROUND, {"keys": item_keys}).all():
                stretches[centre].append((created, key))
            keys = {key for stretch in stretches.values() for _, key in stretch}
            for key, *fields in connection.execute(_SAID, {"keys": keys}).all():
                said[key].append(TurnPassage(*fields))
        return [[each for _, key in sorted(stretch) for each in said[key]] for stretch in stretches.values()]


def _row(item: Header) -> dict[str, object] | None:
    """A thread stays within its project, so whoever sees one turn may see its neighbours."""
    if item.hidden or not (threads := item.values("thread")):
        return None
    name = _FIRST_NAME.match(fold(next(iter(item.values("speaker")), "")))
    speaker = name[1] if name and name[1] not in _ROLES else ""
    thread = f"{fold(item.project)}\n{fold(threads[0])}"
    return {"item_key": item.key, "thread": thread, "created": item.created, "speaker": speaker}


def _around() -> CompoundSelect[int, str, int]:
    centre, near = turns.alias("centre"), turns.alias("near")
    here, there = tuple_(centre.c.created, centre.c.item_key), tuple_(near.c.created, near.c.item_key)
    same_thread = select(near.c.item_key).where(near.c.thread == centre.c.thread)
    sides = (
        same_thread.where(there < here).order_by(near.c.created.desc(), near.c.item_key.desc()).limit(_REACH),
        same_thread.where(there >= here).order_by(near.c.created, near.c.item_key).limit(_REACH + 1),
    )
    chosen = select(centre.c.item_key, turns.c.created, turns.c.item_key).where(among(centre.c.item_key, _KEYS))
    return union_all(*(chosen.join_from(centre, turns, turns.c.item_key.in_(s.correlate(centre))) for s in sides))


_KEYS = listed("keys")
_AROUND = _around()
_SPEAKER = select(turns.c.speaker).where(among(turns.c.speaker, listed("words"))).limit(1)
_SAID = (
    select(turns.c.item_key, passages.c.key, turns.c.thread, turns.c.created, turns.c.speaker, passages.c.text)
    .select_from(turns.join(items).join(passages))
    .where(among(turns.c.item_key, _KEYS), items.c.state == State.LIVE)
    .order_by(passages.c.field, passages.c.start_line, passages.c.key)
)

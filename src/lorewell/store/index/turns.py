"""The turns of conversations: the items that have a thread tag, in the order in which they were said."""

import re
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import CompoundSelect, delete, insert, select, tuple_, union_all

from lorewell.core.types import Data, Header, State, fold
from lorewell.store.backends.expressions import among, listed
from lorewell.store.schema import items, passages, turns
from lorewell.store.scope import Scope

_TURNS_EACH_SIDE = 4
_ROLES = frozenset({"user", "assistant", "system", "developer", "human", "ai", "model", "tool", "unknown"})
_FIRST_NAME = re.compile(r"(?:(?:dr|mr|mrs|ms|prof)\.? +)?\W*(\w+)")


class TurnPassage(NamedTuple):
    """A passage of a turn."""

    key: int
    thread: str
    created: str
    speaker: str
    text: str


def _select_neighbours() -> CompoundSelect[int, str, int]:
    """Build the query for the turns on each side of those in the parameter `keys`, and for those turns themselves.

    A row is the key of the turn in the middle, then the time and the key of a turn near it.
    """
    centre = turns.alias("centre")
    near = turns.alias("near")
    centre_place = tuple_(centre.c.created, centre.c.item_key)
    near_place = tuple_(near.c.created, near.c.item_key)
    same_thread = select(near.c.item_key).where(near.c.thread == centre.c.thread).correlate(centre)

    earlier = same_thread.where(near_place < centre_place).order_by(near.c.created.desc(), near.c.item_key.desc())
    own_and_later = same_thread.where(near_place >= centre_place).order_by(near.c.created, near.c.item_key)
    pairs = select(centre.c.item_key, turns.c.created, turns.c.item_key).where(among(centre.c.item_key, listed("keys")))
    return union_all(
        pairs.join_from(centre, turns, turns.c.item_key.in_(earlier.limit(_TURNS_EACH_SIDE))),
        pairs.join_from(centre, turns, turns.c.item_key.in_(own_and_later.limit(_TURNS_EACH_SIDE + 1))),
    )


_NEIGHBOURS = _select_neighbours()
_ONE_SPEAKER = select(turns.c.speaker).where(among(turns.c.speaker, listed("words"))).limit(1)
_PASSAGES = (
    select(turns.c.item_key, passages.c.key, turns.c.thread, turns.c.created, turns.c.speaker, passages.c.text)
    .select_from(turns.join(items).join(passages))
    .where(among(turns.c.item_key, listed("keys")), items.c.state == State.LIVE)
    .order_by(passages.c.field, passages.c.start_line, passages.c.key)
)


class Turns:
    """The index of each turn's thread, time and speaker."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def place(self, old: Header | None, new: Header) -> None:
        """Bring an item's row up to date after a write. `old` is None if the item had no earlier state."""
        old_row = None if old is None else _row(old)
        new_row = _row(new)
        if old_row == new_row:
            return
        if old_row:
            self._db.writer.execute(delete(turns).where(turns.c.item_key == new.key))
        if new_row:
            self._db.writer.execute(insert(turns), new_row)

    def speakers(self, words: Collection[str]) -> set[str]:
        """Return those of these folded words that are the first name of someone who speaks in a thread.

        They are found one at a time, so that no query reads all of a speaker's turns.
        """
        query = _ONE_SPEAKER
        if self._scope.limited:
            query = query.join(items).where(self._scope.visible())
        found: set[str] = set()
        with self._db.read() as connection:
            while name := connection.scalar(query, {"words": set(words) - found}):
                found.add(name)
        return found

    def around(self, item_keys: Collection[int]) -> list[list[TurnPassage]]:
        """Return, for each of these turns, the passages of a stretch of its conversation with it in the middle."""
        with self._db.read():
            neighbours = self._neighbours(item_keys)
            passages_by_turn = self._passages(set().union(*neighbours))
        stretches = []
        for turn_keys in neighbours:
            stretch = []
            for key in turn_keys:
                stretch.extend(passages_by_turn.get(key, []))
            stretches.append(stretch)
        return stretches

    def _neighbours(self, item_keys: Collection[int]) -> list[list[int]]:
        """Return, for each of these turns, the keys of those near it and its own, in the order they were said."""
        places_by_centre: dict[int, list[tuple[str, int]]] = defaultdict(list)
        with self._db.read() as connection:
            for centre, created, key in connection.execute(_NEIGHBOURS, {"keys": item_keys}).all():
                places_by_centre[centre].append((created, key))
        neighbours = []
        for places in places_by_centre.values():
            neighbours.append([key for _, key in sorted(places)])
        return neighbours

    def _passages(self, item_keys: Collection[int]) -> dict[int, list[TurnPassage]]:
        """Return the passages of each of these turns that is live, in order."""
        with self._db.read() as connection:
            rows = connection.execute(_PASSAGES, {"keys": item_keys}).all()
        found = defaultdict(list)
        for item_key, key, thread, created, speaker, text in rows:
            found[item_key].append(TurnPassage(key=key, thread=thread, created=created, speaker=speaker, text=text))
        return found


def _row(item: Header) -> Data | None:
    """Return an item's row of `turns`, or None if it is not a turn.

    The project is part of the thread's name, so whoever may see one turn may see its neighbours.
    """
    if item.hidden:
        return None
    threads = item.values("thread")
    if not threads:
        return None
    thread = f"{fold(item.project)}\n{fold(threads[0])}"
    return {"item_key": item.key, "thread": thread, "created": item.created, "speaker": _first_name(item)}


def _first_name(item: Header) -> str:
    """Return the folded first name of a turn's speaker. It is empty if there is none, or only a role such as `user`."""
    speakers = item.values("speaker")
    if not speakers:
        return ""
    match = _FIRST_NAME.match(fold(speakers[0]))
    if match is None or match[1] in _ROLES:
        return ""
    return match[1]

"""The change log: who wrote what, in which run, and what it would take to reverse."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Literal, TypeAlias

from sqlalchemy import RowMapping, or_, select, update

from lorewell.core.types import Data, Header, State, Tag, fold
from lorewell.store.backends.expressions import among
from lorewell.store.backends.numbering import insert_numbered
from lorewell.store.schema import changes, items
from lorewell.store.scope import Query, Scope
from lorewell.text import times

Action: TypeAlias = Literal["create", "update", "derive", "delete"]


@dataclass(frozen=True, kw_only=True)
class Spell:
    """The spell of typing to which a save belongs. `write/spells.py` says when one ends."""

    name: str
    """What the editor calls itself."""
    started: str
    is_continued: bool = False
    """Whether an earlier save began the spell, and so has kept the state before it."""
    removed: int = 0
    """How many characters its saves have removed that no version keeps."""


@dataclass(frozen=True, kw_only=True)
class Reversal:
    """What it takes to reverse an update of an item."""

    before: Mapping[str, Any] = field(default_factory=dict)
    """The earlier values of the short fields that changed, by their names in `Item`."""
    removed: Sequence[Tag] = ()
    added: Sequence[Tag] = ()
    archived: int | None = None
    """The version that holds the earlier content and notes, if one was made."""
    spell: Spell | None = None
    """Set for a save in a spell of typing. Reversing the spell's first save takes back the text of them all."""

    @classmethod
    def from_data(cls, data: Data) -> "Reversal":
        """Read one from the log's JSON."""
        before = dict(data.get("before", {}))
        if "state" in before:
            before["state"] = State(before["state"])
        return cls(
            before=before,
            removed=[Tag(**tag) for tag in data.get("removed", ())],
            added=[Tag(**tag) for tag in data.get("added", ())],
            archived=data.get("archived"),
            spell=Spell(**data["spell"]) if "spell" in data else None,
        )

    def to_data(self) -> Data:
        """Write it as the log's JSON."""
        data: Data = {
            "before": dict(self.before),
            "removed": [tag.to_data() for tag in self.removed],
            "added": [tag.to_data() for tag in self.added],
        }
        if self.archived is not None:
            data["archived"] = self.archived
        if self.spell:
            data["spell"] = asdict(self.spell)
        return data


@dataclass(frozen=True)
class Change:
    """One entry of the log: a change to one item. `seq` numbers the entries in the order of their commits."""

    seq: int
    at: str
    actor: str
    agent: str
    run: str
    operation: str
    action: Action
    item_id: str
    item_key: int
    version: int
    undone: bool
    reversal: Reversal


_COLUMNS = [changes.c[each.name] for each in fields(Change)]
_ALL = select(*_COLUMNS)


class Changes:
    """The change log, as far as the caller may see it."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def record(self, action: Action, item: Header, reversal: Reversal | None = None) -> None:
        """Log a change that the caller has made to an item."""
        insert_numbered(self._db, changes.c.seq, [self._row(action, item, reversal, times.now())])

    def record_creations(self, created: Sequence[Header]) -> None:
        """Log that the caller has created these items."""
        if created:
            now = times.now()
            insert_numbered(self._db, changes.c.seq, [self._row("create", item, None, now) for item in created])

    def forget(self, item: Header) -> None:
        """Drop all that the log quotes from an item and its parts. The entries themselves stay."""
        parts = select(items.c.key).where(items.c.parent_key == item.key)
        about_item = or_(changes.c.item_key == item.key, changes.c.item_key.in_(parts))
        self._db.writer.execute(update(changes).where(about_item).values(reversal={}))

    def after(self, seq: int, limit: int) -> list[Change]:
        """List the changes that follow the one numbered `seq`, oldest first."""
        return self._load(_ALL.where(changes.c.seq > seq).order_by(changes.c.seq).limit(limit))

    def latest(self) -> int:
        """Return the number of the newest change, or 0 if there is none."""
        newest = select(changes.c.seq).where(self._scope.visible(changes)).order_by(changes.c.seq.desc()).limit(1)
        with self._db.read() as connection:
            return connection.scalar(newest) or 0

    def of_runs(self, runs: Collection[str], limit: int | None = None) -> list[Change]:
        """List the changes that these runs made, newest first."""
        return self._load(_ALL.where(among(changes.c.run, runs)).order_by(changes.c.seq.desc()).limit(limit))

    def of_item(self, item_key: int) -> list[Change]:
        """List the changes to an item, oldest first."""
        return self._load(_ALL.where(changes.c.item_key == item_key).order_by(changes.c.seq))

    def last_edit(self, item_key: int) -> Change | None:
        """Return the latest change to an item other than enrichment, or None if there is none."""
        edits = _ALL.where(changes.c.item_key == item_key, changes.c.action != "derive")
        found = self._load(edits.order_by(changes.c.seq.desc()).limit(1))
        return found[0] if found else None

    def mark_undone(self, undone: Collection[Change]) -> None:
        """Note that these changes have been reversed."""
        numbers = [change.seq for change in undone]
        self._db.writer.execute(update(changes).where(among(changes.c.seq, numbers)).values(undone=True))

    def _row(self, action: Action, item: Header, reversal: Reversal | None, at: str) -> Data:
        """Return a change by the caller as a row of the log, without its number."""
        caller = self._scope.caller
        return {
            "at": at,
            "actor": caller.actor,
            "agent": caller.agent,
            "run": caller.run,
            "operation": self._scope.operation,
            "action": action,
            "item_id": item.id,
            "item_key": item.key,
            "project_folded": fold(item.project),
            "version": item.version,
            "reversal": reversal.to_data() if reversal else {},
        }

    def _load(self, query: Query) -> list[Change]:
        """Run a query on the log, leaving out what the caller may not see."""
        with self._db.read() as connection:
            rows = connection.execute(query.where(self._scope.visible(changes))).mappings()
            return [_change_from(row) for row in rows]


def _change_from(row: RowMapping) -> Change:
    columns = dict(row)
    columns["reversal"] = Reversal.from_data(row["reversal"])
    return Change(**columns)

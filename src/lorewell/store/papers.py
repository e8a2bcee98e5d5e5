"""The queries by which references are matched to records, and papers are joined to their other versions."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, bindparam, delete, insert, not_, or_, select

from lorewell.core.types import Data, Header, State, fold
from lorewell.store.backends.expressions import Unindexed, among, listed
from lorewell.store.schema import items, marks, tags
from lorewell.store.scope import Scope
from lorewell.store.works import COUNTS_FOR_WORKS
from lorewell.text import formats

_CLUES = "join"  # the action of the mark that has a paper's clues
_NOT_COMPARED = "? "  # how its value starts until the paper has been compared with the others
_INSERT_MARK = insert(marks)
_HAS_PREDICATE = and_(Unindexed(tags.c.key) == bindparam("predicate"), COUNTS_FOR_WORKS)
_SOURCE = items.alias()
_TARGET = items.alias()
_IS_SOUND = and_(
    or_(_TARGET.c.state == State.LIVE, _SOURCE.c.state != State.LIVE),
    _SOURCE.c.project_folded == _TARGET.c.project_folded,
)
_TARGETS = (
    select(items.c.key)
    .join(tags, tags.c.target_key == items.c.key)
    .where(among(tags.c.item_key, listed("keys")), _HAS_PREDICATE)
)
_SOURCES = (
    select(items.c.key)
    .join(tags, tags.c.item_key == items.c.key)
    .where(among(tags.c.target_key, listed("keys")), _HAS_PREDICATE)
)
_ORIGINS_OF_EDGES = select(tags.c.origin).where(tags.c.target_key == bindparam("key")).distinct()


class RecordRow(NamedTuple):
    """As little of a work's record as it takes to tell whether a new reference may be that work."""

    key: int
    title: str
    tags: dict[str, list[str]]
    is_live: bool


class ListedRow(NamedTuple):
    """A record with an edge to an export."""

    key: int
    project: str
    is_live: bool
    edge_id: str
    listings: list[Data]
    """What each of its exports says of it."""


class PaperEdge(NamedTuple):
    """A join, or an offer of one."""

    source_key: int
    target_key: int
    explanation: str
    is_sound: bool
    """False if it leads from a live item to one that has gone, or into another project."""


@dataclass(kw_only=True)
class StoredClues:
    """The clues of a project's papers, by their keys."""

    compared: dict[int, str] = field(default_factory=dict)
    not_compared: dict[int, str] = field(default_factory=dict)
    unread_keys: list[int] = field(default_factory=list)
    """The papers that have none, as their text is new."""


class Papers:
    """The papers that the caller may see."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def records(self, project: str, tag_keys: Collection[str]) -> list[RecordRow]:
        """List a project's records in any state, oldest first, each with its values for some tag keys."""
        is_record = and_(items.c.content_type == formats.REFERENCE, self._in_project(project))
        query = (
            select(items.c.key, items.c.title, items.c.state, tags.c.key, tags.c.value)
            .join(tags, tags.c.item_key == items.c.key)
            .where(is_record, among(tags.c.key, tag_keys))
        )
        found: dict[int, RecordRow] = {}
        with self._db.read() as connection:
            for key, title, state, tag_key, value in connection.execute(query):
                if key not in found:
                    found[key] = RecordRow(key=key, title=title, tags=defaultdict(list), is_live=state == State.LIVE)
                found[key].tags[tag_key].append(value)
        return [found[key] for key in sorted(found)]

    def listed_in(self, export: Header, predicate: str, listings_key: str) -> list[ListedRow]:
        """List the records in any state that have an edge to an export, each with the listings in its metadata."""
        query = (
            select(items.c.key, items.c.project, items.c.state, tags.c.edge_id, items.c.metadata[listings_key])
            .join(tags, tags.c.item_key == items.c.key)
            .where(tags.c.target_key == export.key, tags.c.key == predicate)
            .where(items.c.content_type == formats.REFERENCE, self._scope.visible())
            .order_by(items.c.key)
        )
        with self._db.read() as connection:
            return [
                ListedRow(
                    key=key, project=project, is_live=state == State.LIVE, edge_id=edge_id, listings=listings or []
                )
                for key, project, state, edge_id, listings in connection.execute(query)
            ]

    def records_with_tag(self, tag_key: str, values: Collection[str], project: str | None = None) -> list[int]:
        """Return the keys of the live records that have one of these values for a tag key, in one project or any."""
        has_value = and_(tags.c.key == tag_key, among(tags.c.folded, [fold(value) for value in values]))
        is_record = and_(items.c.content_type == formats.REFERENCE, items.c.state == State.LIVE)
        is_wanted = self._scope.visible() if project is None else self._in_project(project)
        query = select(items.c.key).where(items.c.key.in_(select(tags.c.item_key).where(has_value)))
        with self._db.read() as connection:
            return list(connection.scalars(query.where(is_record, is_wanted)))

    def origins_of_edges_to(self, item: Header) -> set[str]:
        """Return the origins of all the edges to an item, whoever may see them."""
        return {origin for (origin,) in self._db.fetch(_ORIGINS_OF_EDGES, key=item.key)}

    def edges(self, predicate: str) -> list[PaperEdge]:
        """List all the edges with a predicate of which the caller may see both ends, oldest first."""
        return self._edges(tags.c.key == predicate)

    def edges_to_review(self, predicate: str, changed_keys: Collection[int]) -> list[PaperEdge]:
        """List the edges with a predicate that are not sound, or that have one of some items at either end."""
        has_changed = or_(among(tags.c.item_key, changed_keys), among(tags.c.target_key, changed_keys))
        return self._edges(tags.c.key == predicate, or_(has_changed, not_(_IS_SOUND)))

    def linked_to(self, keys: Collection[int], predicate: str) -> set[int]:
        """Return the keys of the visible items at the other end of some items' edges with a predicate, either way."""
        found = set()
        for query in (_TARGETS, _SOURCES):
            found |= {key for (key,) in self._db.fetch(self._scope.restrict(query), keys=keys, predicate=predicate)}
        return found

    def clues(self, project: str, page_tag_keys: Collection[str]) -> StoredClues:
        """Return the clues of all the live papers of a project.

        A web page counts as a paper if it has one of the tag keys.
        """
        has_tag = select(1).where(tags.c.item_key == items.c.key, among(tags.c.key, page_tag_keys)).exists()
        is_page = and_(items.c.content_type == formats.HTML, has_tag)
        is_paper = or_(items.c.content_type.in_([formats.REFERENCE, formats.PDF]), is_page)
        its_mark = and_(marks.c.item_key == items.c.key, marks.c.action == _CLUES)
        query = (
            select(items.c.key, marks.c.value)
            .select_from(items.outerjoin(marks, its_mark))
            .where(is_paper, items.c.state == State.LIVE, self._in_project(project))
        )
        with self._db.read() as connection:
            rows = connection.execute(query).all()
        stored = StoredClues()
        for key, clues in rows:
            if clues is None:
                stored.unread_keys.append(key)
            elif clues.startswith(_NOT_COMPARED):
                stored.not_compared[key] = clues.removeprefix(_NOT_COMPARED)
            else:
                stored.compared[key] = clues
        return stored

    def set_clues(self, clues_by_key: Mapping[int, str], *, are_compared: bool) -> None:
        """Store the clues of some papers. A change of a paper's text, state or project drops its own."""
        self.drop_clues(clues_by_key.keys())
        with self._db.read() as connection:
            stored_keys = connection.scalars(select(items.c.key).where(among(items.c.key, list(clues_by_key)))).all()
        prefix = "" if are_compared else _NOT_COMPARED
        rows = [{"item_key": key, "action": _CLUES, "value": prefix + clues_by_key[key]} for key in stored_keys]
        self._db.run(_INSERT_MARK, rows)

    def drop_clues(self, keys: Collection[int]) -> None:
        """Drop the clues of some papers, so that they are compared with the others again."""
        self._db.writer.execute(delete(marks).where(marks.c.action == _CLUES, among(marks.c.item_key, list(keys))))

    def _edges(self, *conditions: ColumnElement[bool]) -> list[PaperEdge]:
        query = (
            select(tags.c.item_key, tags.c.target_key, tags.c.explanation, _IS_SOUND)
            .join(_SOURCE, _SOURCE.c.key == tags.c.item_key)
            .join(_TARGET, _TARGET.c.key == tags.c.target_key)
            .where(*conditions, COUNTS_FOR_WORKS, self._scope.visible(_SOURCE), self._scope.visible(_TARGET))
            .order_by(tags.c.created, tags.c.item_key)
        )
        with self._db.read() as connection:
            return [
                PaperEdge(source_key=source_key, target_key=target_key, explanation=explanation, is_sound=bool(sound))
                for source_key, target_key, explanation, sound in connection.execute(query)
            ]

    def _in_project(self, project: str) -> ColumnElement[bool]:
        """Return the condition that an item is visible, is no part, and is in this very project."""
        return and_(
            Unindexed(items.c.project_folded) == fold(project), items.c.parent_key.is_(None), self._scope.visible()
        )

"""The evidence that items cite, as it was when they cited it."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, fields
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, and_, bindparam, delete, false, func, insert, or_, select, true, union, update

from lorewell.core.types import Filter, Header, fold
from lorewell.store.backends.expressions import among, listed
from lorewell.store.schema import citations, files, items, tags
from lorewell.store.scope import Query, Scope, Visibility

Trouble: TypeAlias = Literal["changed", "renamed", "removed", "deleted"]
CitationForm: TypeAlias = Literal["name", "lines", "whole", "pages", "quotation"]


@dataclass(frozen=True, kw_only=True)
class Citation:
    """One item's reference to a symbol, some lines or pages, a quotation or the whole of another item, its target."""

    item_key: int
    given: str
    """As it was written."""
    mentioned: bool
    """Whether it was only found in the item's text."""
    target_key: int | None
    """None once the target has been deleted."""
    project_folded: str
    """The target's project."""
    form: CitationForm
    name: str
    """That of its symbol or section. For pages or a quotation, their mark, as `evidence/marks.py` writes it."""
    start_line: int
    end_line: int
    """Where it is now, counted from 0 and without the end."""
    text: str
    shape: str
    setting: str
    """The forms in which the text and its surroundings are compared, as `evidence/shapes.py` gives them."""
    since: str
    """When it was found in this target."""
    copies: int
    """How many stretches of the target had that shape."""
    hook: str
    """A term that a text to which it moves should have. Once it has left its place, terms of its code follow."""
    trouble: Trouble | Literal[""] = ""
    diff: str = ""
    """As `evidence/diffs.py` writes it."""
    accepted: int = 0
    """The key of what supersedes the target, once someone has confirmed the item in spite of it."""
    confirmed: str = ""
    """The states in which someone has confirmed it, in checkouts whose text differs. See `evidence/in_checkouts.py`."""


class CitationSummary(NamedTuple):
    """A citation without its long fields."""

    item_key: int
    given: str
    target_key: int | None
    form: str
    name: str
    start_line: int
    end_line: int
    trouble: Trouble | Literal[""]
    diff: str
    accepted: int
    confirmed: str

    @classmethod
    def of(cls, citation: Citation) -> "CitationSummary":
        """Leave out a citation's long fields."""
        return cls(**{name: getattr(citation, name) for name in cls._fields})


def _select_cited_keys() -> Query:
    """Select the key of each item that is cited. It skips along the index, so many citations of one cost no more."""
    first = select(func.min(citations.c.target_key).label("key")).cte("cited", recursive=True)
    following = select(func.min(citations.c.target_key)).where(citations.c.target_key > first.c.key).scalar_subquery()
    cited = first.union_all(select(following).where(first.c.key.is_not(None)))
    return select(cited.c.key)


CITED_KEYS = _select_cited_keys()

_COLUMNS = [citations.c[field.name] for field in fields(Citation)]
_ALL = select(*_COLUMNS).order_by(citations.c.given)
_OF_TARGET = _ALL.where(citations.c.target_key == bindparam("key"))
_WAS_FOLLOWED = and_(citations.c.trouble.in_(["changed", "renamed"]), citations.c.hook.contains(" "))
_IS_LOST = or_(citations.c.trouble == "removed", _WAS_FOLLOWED)
_ANY_LOST = select(1).where(_IS_LOST).limit(1)
_IS_LOST_IN_PROJECT = and_(_IS_LOST, citations.c.project_folded == bindparam("project"))
_LOST_HOOKS = select(citations.c.hook).where(_IS_LOST_IN_PROJECT).distinct()
_LOST = _ALL.where(_IS_LOST_IN_PROJECT, among(citations.c.hook, listed("hooks")))
_DELETE_ONE = delete(citations).where(
    citations.c.item_key == bindparam("of_item"), citations.c.given == bindparam("as_given")
)


class Citations:
    """The citations of items.

    What follows a change to a target is no caller's doing. So `of_target`, `forget` and the methods for lost
    evidence reach the citations of every item, whatever the caller may see.
    """

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def of(self, item: Header) -> list[Citation]:
        """List an item's citations, except those whose target the caller may not see."""
        return self._load(_ALL.where(citations.c.item_key == item.key, _is_visible(self._scope)))

    def of_items(self, item_keys: Collection[int]) -> list[Citation]:
        """List the visible citations of several items."""
        return self._load(_ALL.where(among(citations.c.item_key, item_keys), _is_visible(self._scope)))

    def cited_checkouts(self, item_keys: Collection[int] | None) -> set[str]:
        """Return the checkouts of the files that some items, or with None any, cite. "" stands for uploaded folders."""
        cited_keys = CITED_KEYS
        if item_keys is not None:
            cited_keys = select(citations.c.target_key).where(among(citations.c.item_key, item_keys))
        query = select(files.c.checkout).join(items).where(files.c.item_key.in_(cited_keys), self._scope.visible())
        query = query.where(files.c.main, files.c.path != "")
        with self._db.read() as connection:
            return set(connection.scalars(query.distinct()))

    def summaries(self, item_keys: Collection[int]) -> list[CitationSummary]:
        """List the visible citations of several items, without their long fields."""
        query = _select_summaries(self._scope.projects, self._scope.account)
        with self._db.read() as connection:
            return [CitationSummary(**row) for row in connection.execute(query, {"keys": item_keys}).mappings()]

    def citing(self, target_keys: Collection[int]) -> list[str]:
        """Return the ids of the items that cite any of these."""
        citing_keys = select(citations.c.item_key).where(among(citations.c.target_key, target_keys))
        query = select(items.c.id).where(items.c.key.in_(citing_keys), self._scope.visible())
        with self._db.read() as connection:
            return list(connection.scalars(query))

    def possibly_stale(self, where: Filter) -> list[int]:
        """Return the keys of the items that may have stale evidence, newest first.

        A citation of theirs is in trouble, or its target is superseded or differs in the caller's checkout.
        """
        own_copy = and_(files.c.item_key == citations.c.target_key, files.c.checkout.in_(self._scope.checkouts))
        differs = select(1).where(own_copy, or_(files.c.variant != "", ~files.c.present)).exists()
        superseded = union(
            select(tags.c.target_key).where(tags.c.key == "supersedes"),
            select(tags.c.item_key).where(tags.c.key == "superseded_by"),
        )
        candidates = union(
            select(citations.c.item_key).where(citations.c.trouble > ""),
            select(citations.c.item_key).where(citations.c.target_key.in_(superseded)),
            select(citations.c.item_key).where(differs if self._scope.checkouts else false()),
        )
        query = select(items.c.key).where(items.c.key.in_(candidates), self._scope.matching(where, per_row=True))
        with self._db.read() as connection:
            return list(connection.scalars(query.order_by(items.c.key.desc())))

    def of_target(self, target: Header) -> list[Citation]:
        """List the citations that point at an item."""
        return self._load(_OF_TARGET, key=target.key)

    def of_targets(self, target_keys: Collection[int], diff_starts: Collection[str]) -> list[Citation]:
        """List the visible citations that point at some items, or that were followed and have a diff that starts so."""
        is_visible = _is_visible(self._scope)
        found = self._load(_ALL.where(among(citations.c.target_key, target_keys), is_visible))
        starts = tuple(diff_starts)
        for citation in self._load(_ALL.where(_WAS_FOLLOWED, citations.c.diff.startswith("{"), is_visible)):
            if citation.target_key not in target_keys and citation.diff.startswith(starts):
                found.append(citation)
        return found

    def any_lost(self) -> bool:
        """Say whether any evidence has left its place, and has not been found as it was."""
        return bool(self._db.fetch(_ANY_LOST))

    def lost_hooks(self, project: str) -> list[str]:
        """List the hooks of a project's lost citations."""
        with self._db.read() as connection:
            return list(connection.scalars(_LOST_HOOKS, {"project": fold(project)}))

    def lost(self, hooks: Collection[str], project: str) -> list[Citation]:
        """List a project's lost citations that have one of these hooks."""
        return self._load(_LOST, hooks=hooks, project=fold(project))

    def exchange(self, old: Sequence[Citation], new: Sequence[Citation]) -> bool:
        """Replace some citations with others, and say whether they differ. No grant is checked here."""
        removed = set(old) - set(new)
        added = set(new) - set(old)
        if not removed and not added:
            return False
        primary_keys = [{"of_item": each.item_key, "as_given": each.given} for each in removed | added]
        self._db.writer.execute(_DELETE_ONE, primary_keys)
        if added:
            self._db.writer.execute(insert(citations), [asdict(each) for each in added])
        return True

    def forget(self, target: Header) -> None:
        """Drop all that citations quote from an item, and mark them as citing something deleted."""
        blanks = dict.fromkeys(["text", "shape", "setting", "hook", "diff"], "")
        blanks["trouble"] = "deleted"
        self._db.writer.execute(update(citations).where(citations.c.target_key == target.key).values(blanks))

    def _load(self, query: Query, **parameters: object) -> list[Citation]:
        with self._db.read() as connection:
            return [Citation(**row) for row in connection.execute(query, parameters).mappings()]


def _is_visible(visibility: Visibility) -> ColumnElement[bool]:
    """Return the condition that a caller may see a citation, which is as hidden as its target."""
    if not visibility.limited:
        return true()
    target_is_visible = select(1).where(items.c.key == citations.c.target_key, visibility.visible()).exists()
    return and_(visibility.visible(citations), or_(citations.c.target_key.is_(None), target_is_visible))


@lru_cache(64)
def _select_summaries(projects: frozenset[str] | None, account: str | None) -> Query:
    """Build, once for each kind of caller, the query for the citations of the items in the parameter `keys`."""
    columns = [citations.c[name] for name in CitationSummary._fields]
    of_items = among(citations.c.item_key, listed("keys"))
    return select(*columns).where(of_items, _is_visible(Visibility(projects, account))).order_by(citations.c.given)

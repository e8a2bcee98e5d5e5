"""What one caller may see of the store. Every query on items takes its conditions from here."""

import json
from functools import lru_cache
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, CompoundSelect, FromClause, Select, and_, func, or_, select, true, union_all

from lorewell.core.grants import Caller
from lorewell.core.types import NOW, PINNED, FileType, Filter, PathPattern, State, TimeRange, fold, now_of
from lorewell.store.backends.database import Database
from lorewell.store.backends.expressions import Unindexed, among
from lorewell.store.schema import files, items, passages, tags, variants
from lorewell.store.view import NO_VIEW, View

Query: TypeAlias = Select[*tuple[Any, ...]]

_LAST_CHARACTER = "\U0010ffff"


class Visibility:
    """The SQL conditions for a caller who may see these projects, or with None, all of them.

    Of pins and of `now`, an `account` sees only its own. A file is seen as it is in the one of `checkouts` that has it,
    and otherwise as it is in its main checkout.
    """

    def __init__(self, projects: frozenset[str] | None, account: str | None, checkouts: tuple[str, ...] = ()) -> None:
        self.projects = projects
        self.checkouts = checkouts
        self.account = account
        self.limited = projects is not None or account is not None
        """Whether anything can be hidden from the caller."""

    def visible(self, table: FromClause = items) -> ColumnElement[bool]:
        """Return the condition that the caller may see a row of `items`, or of another table that has a project.

        A row without a project is open to all.
        """
        conditions: list[ColumnElement[bool]] = []
        if self.projects is not None:
            folded_projects = [fold(project) for project in self.projects]
            conditions.append(Unindexed(table.c.project_folded).in_(["", *folded_projects]))
        if self.account is not None:
            id_column = table.c.get("id", table.c.get("item_id"))
            if id_column is not None:
                conditions.append(_is_not_anothers_now(id_column, self.account))
        return and_(true(), *conditions)

    def live(self, table: FromClause = items) -> ColumnElement[bool]:
        """Return the condition that a row of `items` is live: for a file, that the caller's checkout has it."""
        is_live = table.c.state == State.LIVE
        if not self.checkouts:
            return is_live
        return func.coalesce(self._of_own_file("present", table.c.key), is_live)

    def passage_in_view(self) -> ColumnElement[bool]:
        """Return the condition that a passage is from an item's notes, or from its text in the caller's checkout."""
        if not self.checkouts:
            return passages.c.variant == ""
        own_variant = func.coalesce(self._of_own_file("variant", passages.c.item_key), "")
        return or_(passages.c.field != "content", passages.c.variant == own_variant)

    def matching(self, where: Filter, *, per_row: bool = False) -> ColumnElement[bool]:
        """Return the condition that an item is visible and live, and passes a filter.

        `per_row` is for a query that tests a few given items, rather than finding those that match. It keeps the
        filter's indexes from driving that query.
        """
        # Ids, a prefix or tags lead to fewer rows than the indexes of kinds, projects and times do.
        has_better_index = per_row or bool(where.ids or where.prefix or where.has_tags or where.paths or where.sources)
        kind = _column("kind", unindexed=has_better_index)
        updated = _column("updated", unindexed=has_better_index)

        conditions = [self.visible(), self.live()]
        if not where.include_hidden:
            conditions.append(~starts_with(items.c.id, "."))
        if not where.include_parts:
            conditions.append(items.c.parent_key.is_(None))
        if where.kinds:
            conditions.append(_is_of_kinds(kind, where.kinds))
        elif not where.admits_commits:
            conditions.append(Unindexed(items.c.kind) != "commits")
        if where.project is not None:
            project = _column("project_folded", unindexed=has_better_index or bool(where.kinds))
            conditions.append(_in_project(project, where.project, where.shared_kinds))
        if where.prefix:
            conditions.append(_has_prefix(where, per_row=per_row))
        if where.link:
            conditions.append(items.c.link == where.link)
        if where.since:
            conditions.append(updated >= where.since)
        if where.until:
            conditions.append(updated < where.until)
        if where.ids:
            conditions.append(among(items.c.id, where.ids))
        if where.exclude:
            conditions.append(~among(items.c.id, where.exclude))
        conditions.extend(_is_in_range(time_range) for time_range in where.times)
        conditions.extend(self.matching(chosen, per_row=per_row) for chosen in where.sources)
        if where.alternatives:
            conditions.append(or_(*[self.matching(each, per_row=per_row) for each in where.alternatives]))
        conditions.extend(self._on_files(where, per_row=per_row))
        conditions.extend(self.tagged(items.c.key, where, per_row=per_row))
        return and_(*conditions)

    def tagged(self, item_key: ColumnElement[int], where: Filter, *, per_row: bool) -> list[ColumnElement[bool]]:
        """Return, for each of a filter's tags, the condition that the item whose key is in a column has that tag.

        With `per_row` each item's own tags are looked up. Otherwise all the items with the tag are found first.
        """
        selections = [self._select_tagged(key, fold(value)) for key, value in where.tags]
        for choice in where.tag_choices:
            key_column = Unindexed(tags.c.key) if per_row else tags.c.key
            has_value = and_(key_column == choice.key, among(tags.c.folded, choice.values))
            selections.append(select(tags.c.item_key).where(has_value, self.visible_tag()))

        if per_row:
            return [self._has_or_inherits(item_key, tagged, where.heirs) for tagged in selections]
        return [item_key.in_(self._with_heirs(tagged, where.heirs)) for tagged in selections]

    def visible_tag(self, table: FromClause = tags) -> ColumnElement[bool]:
        """Return the condition that the caller may see a tag. An edge is as hidden as its target; a pin is private."""
        if not self.limited:
            return true()
        target = items.alias()
        target_is_visible = (
            select(target.c.key).where(target.c.key == table.c.target_key, self.visible(target)).exists()
        )
        not_anothers_pin: ColumnElement[bool] = true()
        if self.account is not None:
            not_anothers_pin = or_(table.c.key != PINNED, table.c.value == self.account)
        return and_(not_anothers_pin, or_(table.c.target_key.is_(None), target_is_visible))

    def is_own_file(self, table: FromClause = files) -> ColumnElement[bool]:
        """Return the condition that a row of `files` is the caller's checkout's or, if there is none, the main one."""
        if not self.checkouts:
            return table.c.main
        own = files.alias()
        has_own_row = select(1).where(own.c.item_key == table.c.item_key, own.c.checkout.in_(self.checkouts)).exists()
        return or_(table.c.checkout.in_(self.checkouts), and_(table.c.main, ~has_own_row))

    def _on_files(self, where: Filter, *, per_row: bool) -> list[ColumnElement[bool]]:
        """Return a filter's conditions on an item's path, file type and language."""
        conditions = []
        if where.paths:
            file = files.alias()
            fits = or_(*[_fits_pattern(file, pattern, per_row=per_row) for pattern in where.paths])
            conditions.append(self._has_file(file, fits, per_row=per_row))
        if where.excluded_paths:
            file = files.alias()
            fits = or_(*[_fits_pattern(file, pattern, per_row=True) for pattern in where.excluded_paths])
            conditions.append(~self._has_file(file, fits, per_row=True))
        if where.file_types:
            file = files.alias()
            fits = or_(*[_is_of_type(file, file_type) for file_type in where.file_types])
            conditions.append(self._has_file(file, fits, per_row=True))
        if where.content_types:
            conditions.append(self._own_content_type().in_(where.content_types))
        return conditions

    def _has_file(self, file: FromClause, fits: ColumnElement[bool], *, per_row: bool) -> ColumnElement[bool]:
        """Return the condition that an item's file, as the caller sees it, meets a condition on the alias `file`."""
        item_keys = select(file.c.item_key).where(self.is_own_file(file), fits)
        if per_row:
            return item_keys.where(file.c.item_key == items.c.key).correlate_except(file).exists()
        return items.c.key.in_(item_keys)

    def _own_content_type(self) -> ColumnElement[Any]:
        """Select an item's content type in the caller's checkout, where its file may have another suffix."""
        if not self.checkouts:
            return items.c.content_type
        is_own = variants.c.variant == self._of_own_file("variant", items.c.key)
        of_variant = select(variants.c.content_type).where(variants.c.item_key == items.c.key, is_own)
        return func.coalesce(of_variant.correlate_except(variants).scalar_subquery(), items.c.content_type)

    def _of_own_file(self, column: str, item_key: ColumnElement[int]) -> ColumnElement[Any]:
        """Select a column of an item's row of `files` in the caller's checkout. It is null if there is no such row."""
        own = files.alias()
        query = select(own.c[column]).where(own.c.item_key == item_key, own.c.checkout.in_(self.checkouts))
        return query.correlate_except(own).limit(1).scalar_subquery()

    def _with_heirs(self, tagged: Select[int], edge_keys: tuple[str, ...]) -> Select[int] | CompoundSelect[int]:
        """Add to the keys of some items those of the items that lead to them by some edges.

        A chain of edges is followed in the order of `edge_keys`, from the tagged item outwards.
        """
        selections = [tagged]
        for edge_key in edge_keys:
            for targets in list(selections):
                edge = tags.alias()
                leads_there = and_(Unindexed(edge.c.key) == edge_key, edge.c.target_key.in_(targets))
                selections.append(select(edge.c.item_key).where(leads_there, self.visible_tag(edge)))
        return union_all(*selections) if edge_keys else tagged

    def _has_or_inherits(
        self, item_key: ColumnElement[int], tagged: Select[int], edge_keys: tuple[str, ...]
    ) -> ColumnElement[bool]:
        """Return the condition that one item is among those which `_with_heirs` selects."""
        ways: list[ColumnElement[bool]] = [tagged.where(tags.c.item_key == item_key).correlate_except(tags).exists()]
        for position, edge_key in enumerate(edge_keys):
            edge = tags.alias()
            own_edges = select(1).where(edge.c.item_key == item_key, edge.c.key == edge_key, self.visible_tag(edge))
            target_passes = self._has_or_inherits(edge.c.target_key, tagged, edge_keys[:position])
            ways.append(own_edges.where(target_passes).correlate_except(edge).exists())
        return or_(*ways)

    def _select_tagged(self, key: str, folded_value: str) -> Select[int]:
        """Select the keys of the items with a tag. Under the key `tag`, the value `a` also matches `a/b`."""
        has_value = tags.c.folded == folded_value
        if key == "tag":
            has_value = or_(has_value, starts_with(tags.c.folded, folded_value + "/"))
        return select(tags.c.item_key).where(tags.c.key == key, has_value, self.visible_tag())


class Scope(Visibility):
    """A database, with the caller who uses it and the operation that is recorded with each of their changes."""

    def __init__(
        self, db: Database, caller: Caller, operation: str = "", dry_run: bool = False, view: View = NO_VIEW
    ) -> None:
        account = caller.actor if caller.account else None
        super().__init__(caller.projects, account, view.chosen)
        self.view = view
        self.db = db
        self.caller = caller
        self.operation = operation
        self.dry_run = dry_run

    @property
    def owner(self) -> str:
        """The actor and their projects, as one text.

        Cursors and conversations hold what their maker could see, so they open only for one who sees the same.
        """
        projects = None if self.projects is None else sorted(self.projects)
        return json.dumps([self.caller.actor, projects])

    def restrict(self, query: Query, where: Filter | None = None) -> Query:
        """Limit a constant query on a few items to those that are visible and, given a filter, that pass it.

        The result is cached, as building a statement takes longer than running it.
        """
        return _restrict(query, self.projects, self.account, self.checkouts, where)


def starts_with(column: ColumnElement[Any], prefix: str) -> ColumnElement[bool]:
    """Return the condition that a column starts with a prefix.

    It is a range rather than LIKE: it uses the index, minds case, and gives no character a meaning.
    """
    return and_(column >= prefix, column < prefix + _LAST_CHARACTER)


@lru_cache(256)
def _restrict(
    query: Query, projects: frozenset[str] | None, account: str | None, checkouts: tuple[str, ...], where: Filter | None
) -> Query:
    """Do the work of `Scope.restrict`, from arguments that can be the key of a cache."""
    visibility = Visibility(projects, account, checkouts)
    if where is None:
        return query.where(visibility.visible())
    return query.where(visibility.matching(where, per_row=True))


def _column(name: str, *, unindexed: bool) -> ColumnElement[Any]:
    """Return a column of `items`, with its index hidden from the query planner if `unindexed`."""
    if unindexed:
        return Unindexed(items.c[name])
    return items.c[name]


def _is_of_kinds(kind: ColumnElement[Any], kinds: tuple[str, ...]) -> ColumnElement[bool]:
    """Return the condition that an item has one of some kinds. A decision that is a file, an ADR, is a doc as well."""
    if "docs" not in kinds or "decisions" in kinds:
        return kind.in_(kinds)
    file = files.alias()
    is_file = select(1).where(file.c.item_key == items.c.key).correlate_except(file).exists()
    return and_(kind.in_([*kinds, "decisions"]), or_(Unindexed(items.c.kind) != "decisions", is_file))


def _has_prefix(where: Filter, *, per_row: bool) -> ColumnElement[bool]:
    """Return the condition that an item's id starts with a filter's prefix, or that its file is in those folders."""
    in_id = starts_with(_column("id", unindexed=per_row), where.prefix)
    if not where.folders:
        return in_id
    file = files.alias()
    in_folders = []
    for folder in where.folders:
        column = file.c.uri if folder.startswith("file:") else file.c.path
        in_folders.append(starts_with(Unindexed(column) if per_row else column, folder))
    item_keys = select(file.c.item_key).where(or_(*in_folders))
    if per_row:
        ways = [in_id, item_keys.where(file.c.item_key == items.c.key).exists()]
    else:
        ways = [in_id, items.c.key.in_(item_keys)]
    if where.held_in:
        edge = tags.alias()
        leads_there = and_(Unindexed(edge.c.key).in_(where.held_in), edge.c.target_key.in_(item_keys))
        ways.append(items.c.key.in_(select(edge.c.item_key).where(leads_there)))
    return or_(*ways)


def _is_in_range(time_range: TimeRange) -> ColumnElement[bool]:
    """Return the condition that an item was added, or last read, in a range of time. See `time_read`."""
    moment = items.c.created if time_range.event == "added" else items.c.accessed
    conditions = [moment >= time_range.since]
    if time_range.until:
        conditions.append(moment < time_range.until)
    if time_range.event == "read":
        conditions += [moment > items.c.created, moment != items.c.updated]
    return and_(*conditions)


def _fits_pattern(file: FromClause, pattern: PathPattern, *, per_row: bool) -> ColumnElement[bool]:
    """Return the condition that a row of `files` has a path which a glob asks for."""
    conditions = []
    if pattern.start:
        conditions.append(starts_with(Unindexed(file.c.path) if per_row else file.c.path, pattern.start))
    if pattern.checkouts:
        conditions.append(file.c.checkout.in_(pattern.checkouts))
    return and_(*conditions, file.c.path != "", file.c.path.regexp_match(pattern.regex))


def _is_of_type(file: FromClause, file_type: FileType) -> ColumnElement[bool]:
    """Return the condition that a row of `files` is a file with a type's suffix, or a download of its content type."""
    has_suffix = file.c.path.iendswith(file_type.suffix, autoescape=True)
    if not file_type.content_type:
        return has_suffix
    return or_(has_suffix, and_(file.c.path == "", items.c.content_type == file_type.content_type))


def _in_project(column: ColumnElement[Any], project: str, shared_kinds: tuple[str, ...]) -> ColumnElement[bool]:
    """Return the condition that an item is in a project, or else has none and is of one of the shared kinds."""
    in_project = column == fold(project)
    if not shared_kinds:
        return in_project
    is_shared = and_(column == "", Unindexed(items.c.kind).in_(shared_kinds))
    return or_(in_project, is_shared)


def _is_not_anothers_now(id: ColumnElement[Any], account: str) -> ColumnElement[bool]:
    """Return the condition that an id is the account's own `now`, a part of that, or nobody's `now` at all."""
    own_now = now_of(account)
    is_own_part = starts_with(id, f"{own_now}@p")
    is_ordinary = and_(id != NOW, ~starts_with(id, f"{NOW}:"))
    return or_(id == own_now, is_own_part, is_ordinary)

"""Which checkouts have each commit in their history, and which files the commits touched.

A commit is an item of the kind `commits`, with an edge to each file that it touched.
It is live while any checkout has it.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import delete, insert, or_, select, update

from lorewell.core.types import TOUCHES, Filter, State
from lorewell.store.backends.expressions import among
from lorewell.store.schema import changes, checkouts, citations, commits, items, tags
from lorewell.store.scope import Scope

_IS_FORGOTTEN = commits.c.checkout.not_in(select(checkouts.c.id))


class HeldCommit(NamedTuple):
    """A commit that one checkout has, or had."""

    key: int
    checkout: str
    hash: str
    present: bool


class CommitOutline(NamedTuple):
    """As little of a commit as it takes to weigh it."""

    key: int
    id: str
    title: str
    created: str
    file_keys: list[int]


class FileCommit(NamedTuple):
    """A commit that touched a certain file."""

    file_key: int
    id: str
    title: str
    hash: str
    paths: list[str]
    """All of its files, as they were called then."""


class Commits:
    """The commits of a store. Only `outlines` and `of_files` mind what the caller may see."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def outlines(self, where: Filter, checkouts: Collection[str]) -> list[CommitOutline]:
        """List the commits that pass a filter and that one of some checkouts has, newest first."""
        held_keys = select(commits.c.item_key).where(among(commits.c.checkout, checkouts), commits.c.present)
        query = (
            select(items.c.key, items.c.id, items.c.title, items.c.created)
            .where(items.c.key.in_(held_keys), self._scope.matching(where, per_row=True))
            .order_by(items.c.created.desc(), items.c.key.desc())
        )
        edges = select(tags.c.item_key, tags.c.target_key).where(tags.c.item_key.in_(held_keys), tags.c.key == TOUCHES)
        with self._db.read() as connection:
            found = {}
            for key, id, title, created in connection.execute(query):
                found[key] = CommitOutline(key=key, id=id, title=title, created=created, file_keys=[])
            for key, file_key in connection.execute(edges):
                if key in found and file_key is not None:
                    found[key].file_keys.append(file_key)
        return list(found.values())

    def of_files(self, checkout: str, file_keys: Collection[int]) -> list[FileCommit]:
        """List, for each of some files, the commits of a checkout that touched it, newest first."""
        query = (
            select(tags.c.target_key, items.c.id, items.c.title, commits.c.hash, items.c.metadata)
            .select_from(
                tags.join(items, items.c.key == tags.c.item_key).join(commits, commits.c.item_key == items.c.key)
            )
            .where(among(tags.c.target_key, file_keys), tags.c.key == TOUCHES, self._scope.visible())
            .where(commits.c.checkout == checkout, commits.c.present)
            .order_by(items.c.created.desc(), items.c.key.desc())
        )
        found = []
        with self._db.read() as connection:
            for file_key, id, title, hash, metadata in connection.execute(query):
                found.append(
                    FileCommit(file_key=file_key, id=id, title=title, hash=hash, paths=metadata.get("paths", []))
                )
        return found

    def held_by(self, checkout_ids: Collection[str]) -> list[HeldCommit]:
        """List the rows of some checkouts, those of the oldest items first."""
        query = select(commits).where(among(commits.c.checkout, checkout_ids)).order_by(commits.c.item_key)
        with self._db.read() as connection:
            return list(map(HeldCommit._make, connection.execute(query)))

    def claimed(self, keys: Collection[int]) -> set[int]:
        """Return those of these items that a checkout has, or had."""
        with self._db.read() as connection:
            return set(
                connection.scalars(select(commits.c.item_key).where(among(commits.c.item_key, keys), ~_IS_FORGOTTEN))
            )

    def any_of_forgotten_checkouts(self) -> bool:
        """Say whether a checkout that has been forgotten still has rows, which `release` would remove."""
        with self._db.read() as connection:
            return connection.scalar(select(commits.c.item_key).where(_IS_FORGOTTEN).limit(1)) is not None

    def hold(self, checkout: str, hashes: Mapping[int, str]) -> None:
        """Record that a checkout has some commits, given with their items' keys."""
        if hashes:
            self._db.writer.execute(
                delete(commits).where(commits.c.checkout == checkout, among(commits.c.item_key, hashes))
            )
            rows = [
                {"item_key": key, "checkout": checkout, "hash": hash, "present": True} for key, hash in hashes.items()
            ]
            self._db.writer.execute(insert(commits), rows)

    def release(self, checkout: str, keys: Collection[int]) -> set[int]:
        """Record that a checkout has some commits no more, nor has a forgotten one any.

        Returns the keys of the items that this takes from their last checkout.
        """
        connection = self._db.writer
        released = {*keys, *connection.scalars(select(commits.c.item_key).where(_IS_FORGOTTEN))}
        connection.execute(delete(commits).where(_IS_FORGOTTEN))
        of_checkout = update(commits).where(commits.c.checkout == checkout, among(commits.c.item_key, keys))
        connection.execute(of_checkout.values(present=False))
        still_held = select(commits.c.item_key).where(among(commits.c.item_key, released), commits.c.present)
        return released - set(connection.scalars(still_held))

    def missing(self, checkout: str) -> list[int]:
        """List the keys of the commits that a checkout had and that none has now."""
        query = select(items.c.key).join(commits).where(commits.c.checkout == checkout, items.c.state == State.MISSING)
        with self._db.read() as connection:
            return list(connection.scalars(query))

    def in_use(self, keys: Collection[int]) -> set[int]:
        """Return those of these commits that someone has edited, linked to or cited."""
        is_edited = select(1).where(changes.c.item_key == items.c.key, changes.c.action != "derive").exists()
        is_linked = select(1).where(tags.c.target_key == items.c.key).exists()
        is_cited = select(1).where(citations.c.target_key == items.c.key).exists()
        query = select(items.c.key).where(
            among(items.c.key, keys), or_(items.c.version > 1, is_edited, is_linked, is_cited)
        )
        with self._db.read() as connection:
            return set(connection.scalars(query))

"""All SQL. A `Store` is one caller's view of a `Database`, with one attribute for each group of tables.

`schema.py` declares the tables and `migrations/` changes them. `scope.py` limits each query to what the caller may
see. `backends/` holds what differs between SQLite and PostgreSQL, and `index/` holds the tables that search reads.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Generic, TypeVar

from lorewell.core.errors import SettingsError, StoreError
from lorewell.core.grants import Caller
from lorewell.core.settings import Settings
from lorewell.store.accounts import Accounts
from lorewell.store.activity import ActivityLog
from lorewell.store.backends.database import Database
from lorewell.store.backends.sqlite import Sqlite
from lorewell.store.changes import Changes
from lorewell.store.checkouts import Checkouts
from lorewell.store.citations import Citations
from lorewell.store.commits import Commits
from lorewell.store.conversations import Conversations
from lorewell.store.counts import StoreCounts
from lorewell.store.deleted_ids import DeletedIds
from lorewell.store.edges import Edges
from lorewell.store.files import Files
from lorewell.store.former_ids import FormerIds
from lorewell.store.index.integrity import Integrity
from lorewell.store.index.keywords import Keywords
from lorewell.store.index.languages import StemmedLanguages
from lorewell.store.index.passages import Passages
from lorewell.store.index.profiles import Profiles
from lorewell.store.index.turns import Turns
from lorewell.store.index.vectors import Vectors
from lorewell.store.items import Items
from lorewell.store.jobs import Jobs
from lorewell.store.journal import Journal
from lorewell.store.last_item import LastItem
from lorewell.store.papers import Papers
from lorewell.store.processing_marks import ProcessingMarks
from lorewell.store.repositories import Repositories
from lorewell.store.runs import Runs
from lorewell.store.scope import Scope
from lorewell.store.spending import Spending
from lorewell.store.tag_values import TagValues
from lorewell.store.tags import Tags
from lorewell.store.variants import Variants
from lorewell.store.versions import Versions
from lorewell.store.view import NO_VIEW, View
from lorewell.store.watches import Watches
from lorewell.store.works import WorkTables

__all__ = ["Database", "Store", "open_database"]

_Tables = TypeVar("_Tables")


def open_database(settings: Settings) -> Database:
    """Return the SQLite or PostgreSQL database that the setting `store` names. Its first use connects to it."""
    if settings.store_is_file:
        return Sqlite(settings)
    scheme = settings.store.partition("://")[0]
    dialect = scheme.partition("+")[0]
    if dialect not in ("postgresql", "postgres"):
        raise StoreError(f"A {scheme} store is not supported. Give a file such as team.db, or a postgresql:// URL.")
    try:
        from lorewell.store.backends.postgres import Postgres
    except ImportError as error:
        raise SettingsError(
            "PostgreSQL needs the extra postgres. "
            'In the checkout, run `scripts/setup postgres` or `pip install ".[postgres]"`.'
        ) from error
    return Postgres(settings)


class _OnFirstUse(Generic[_Tables]):
    """An attribute of `Store` that is made when it is first read. Every call makes a store, and uses few of them."""

    def __init__(self, make: Callable[[Scope], _Tables]) -> None:
        self._make = make

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, store: "Store", owner: type) -> _Tables:
        tables = self._make(store.scope)
        setattr(store, self._name, tables)  # which is found before this from now on
        return tables


class Store:
    """One caller's view of a database. It is cheap to make. `operation` is recorded with each change."""

    accounts = _OnFirstUse(lambda scope: Accounts(scope.db))
    keywords = _OnFirstUse(lambda scope: Keywords(scope.db))
    languages = _OnFirstUse(lambda scope: StemmedLanguages(scope.db))
    profiles = _OnFirstUse(lambda scope: Profiles(scope.db))
    vectors = _OnFirstUse(lambda scope: Vectors(scope.db))
    passages = _OnFirstUse(Passages)
    tags = _OnFirstUse(Tags)
    tag_values = _OnFirstUse(TagValues)
    works = _OnFirstUse(WorkTables)
    turns = _OnFirstUse(Turns)
    edges = _OnFirstUse(Edges)
    citations = _OnFirstUse(Citations)
    versions = _OnFirstUse(Versions)
    changes = _OnFirstUse(Changes)
    activity = _OnFirstUse(ActivityLog)
    items = _OnFirstUse(Items)
    last_item = _OnFirstUse(LastItem)
    files = _OnFirstUse(Files)
    commits = _OnFirstUse(Commits)
    papers = _OnFirstUse(Papers)
    variants = _OnFirstUse(lambda scope: Variants(scope.db))
    former_ids = _OnFirstUse(FormerIds)
    checkouts = _OnFirstUse(lambda scope: Checkouts(scope.db))
    watches = _OnFirstUse(Watches)
    conversations = _OnFirstUse(Conversations)
    repositories = _OnFirstUse(Repositories)
    deleted_ids = _OnFirstUse(DeletedIds)
    runs = _OnFirstUse(Runs)
    processing_marks = _OnFirstUse(ProcessingMarks)
    journal = _OnFirstUse(Journal)
    spending = _OnFirstUse(Spending)
    jobs = _OnFirstUse(Jobs)
    integrity = _OnFirstUse(lambda scope: Integrity(scope.db))
    counts = _OnFirstUse(StoreCounts)

    def __init__(
        self, db: Database, caller: Caller, operation: str = "", *, dry_run: bool = False, view: View = NO_VIEW
    ) -> None:
        self.db = db
        self.caller = caller
        self._dry_run = dry_run
        self.scope = Scope(db, caller, operation, dry_run, view)
        self.view = view

    def without_view(self) -> "Store":
        """Return the same caller's store, in which each file is as its main checkout has it."""
        if self.view is NO_VIEW:
            return self
        return Store(self.db, self.caller, self.scope.operation, dry_run=self._dry_run)

    def with_view_in_writes(self) -> "Store":
        """Return a store from which files come as the caller's checkouts have them, even inside a write."""
        if not self.view.chosen:
            return self
        view = replace(self.view, holds_in_writes=True)
        return Store(self.db, self.caller, self.scope.operation, dry_run=self._dry_run, view=view)

    def transaction(self) -> AbstractContextManager[None]:
        """Open the transaction that every write needs. In a dry run it is rolled back at its end.

        The block holds the store's only write lock from start to end, so no model or network call belongs inside.
        """
        return self.db.write(commit=not self._dry_run)

    def snapshot(self) -> AbstractContextManager[object]:
        """Make several reads see one state."""
        return self.db.read()

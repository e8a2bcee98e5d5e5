"""The Python door."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any, Self, TypeAlias

from lorewell.core.grants import Caller
from lorewell.core.settings import Settings
from lorewell.core.types import Data
from lorewell.providers.embedders.choice import open_embedder
from lorewell.runtime.delegations import DelegationPool
from lorewell.runtime.process import Runtime, local_user
from lorewell.runtime.worker import Worker

PathLike: TypeAlias = str | os.PathLike[str]
TagsLike: TypeAlias = Mapping[str, object] | Sequence[str] | str


class Lorewell:
    """A knowledge base. One instance may be shared by threads, and one store by processes.

    `store` is a postgresql:// URL or a file, made if it is absent; left out, it is the one in the user's data folder.
    `role` sets what may be written, `project` is the default for writes and searches, and `projects` limits what
    can be seen at all. Any other keyword is a setting.

    Every method returns plain JSON data, or raises a `LorewellError`.
    """

    def __init__(
        self,
        store: PathLike | None = None,
        *,
        actor: str | None = None,
        role: str = "owner",
        project: str | None = None,
        projects: list[str] | None = None,
        **settings: object,
    ) -> None:
        caller = Caller.of(actor or local_user(), role, project, projects)
        loaded = Settings.load(store=store, **settings)
        self._runtime = Runtime(loaded, open_embedder(loaded))
        self._context = self._runtime.context(caller)
        try:
            self._context.db.open()
        except BaseException:
            self.close()
            raise

    def call(self, operation: str, arguments: Mapping[str, Any] | None = None, /, **more: Any) -> Data:
        """Run any operation, with its arguments as keywords or in one mapping."""
        return self._context.call(operation, {**(arguments or {}), **more})

    def put(
        self,
        content: str | None = None,
        *,
        id: str | None = None,
        title: str | None = None,
        tags: TagsLike | None = None,
        summary: str | None = None,
        link: str | None = None,
        metadata: Mapping[str, object] | None = None,
        notes: str | None = None,
        created: str | datetime | None = None,
        if_version: int | None = None,
        evidence: str | Sequence[str] | None = None,
    ) -> Data:
        """Save a note, or change the item with this id."""
        return self.call("put", **_given(locals()))

    def add(
        self,
        sources: PathLike | Sequence[PathLike],
        *,
        project: str | None = None,
        tags: TagsLike | None = None,
        enrich: bool = False,
        force: bool = False,
        watch: bool = False,
    ) -> Data:
        """Index files, folders, globs and URLs. They are found by keyword at once, and by meaning after `wait`."""
        return self.call("add", **_given(locals()))

    def get(self, id: str) -> Data:
        """Read an item; `{}` if there is none."""
        return self.call("get", id=id)

    def find(
        self,
        query: str | None = None,
        *,
        similar_to: str | None = None,
        tags: TagsLike | None = None,
        bias: Mapping[str, float] | None = None,
        prefix: str | None = None,
        limit: int = 10,
        since: str | datetime | None = None,
        until: str | datetime | None = None,
        offset: int = 0,
        include_hidden: bool = False,
        order_by: str = "updated",
        project: str | None = None,
        explain: bool = False,
    ) -> Data:
        """Search by meaning and keyword."""
        return self.call("find", **_given(locals()))

    def ask(
        self, query: str, *, top_k: int = 5, project: str | None = None, index_types: Sequence[str] | None = None
    ) -> Data:
        """Answer a question, with citations."""
        return self.call("rag_query", **_given(locals()))

    def wait(self) -> Data:
        """Finish delegated work, then run the jobs that can run now. Counts those `done`, `failed` and `waiting`."""
        DelegationPool(self._runtime.owner).drain()
        return asdict(Worker(self._runtime.owner).drain())

    def close(self) -> None:
        self._runtime.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _given(arguments: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if name != "self"}

"""The `Lorewell` class, through which a Python program uses a knowledge base."""

import os
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Self, TypeAlias, cast

from lorewell.core.grants import Caller
from lorewell.core.settings import Settings
from lorewell.core.types import Data
from lorewell.providers.embedders.choice import open_embedder
from lorewell.results import AddResult, AskResult, FindResult, GetResult, PutResult, WaitResult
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

    Every method returns plain JSON data, whose types are in `lorewell.results`, or raises a `LorewellError`.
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
        all_arguments = dict(arguments or {}) | more
        return self._context.call(operation, all_arguments)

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
    ) -> PutResult:
        """Save a note, or change the item with this id."""
        reply = self.call(
            "put",
            content=content,
            id=id,
            title=title,
            tags=tags,
            summary=summary,
            link=link,
            metadata=metadata,
            notes=notes,
            created=created,
            if_version=if_version,
            evidence=evidence,
        )
        return cast(PutResult, reply)

    def add(
        self,
        sources: PathLike | Sequence[PathLike],
        *,
        project: str | None = None,
        tags: TagsLike | None = None,
        enrich: bool = False,
        force: bool = False,
        watch: bool = False,
        separate: bool = False,
    ) -> AddResult:
        """Index files, folders, globs and URLs. They are found by keyword at once, and by meaning after `wait`."""
        reply = self.call(
            "add",
            sources=sources,
            project=project,
            tags=tags,
            enrich=enrich,
            force=force,
            watch=watch,
            separate=separate,
        )
        return cast(AddResult, reply)

    def get(self, id: str, *, outline: bool = False, offset: int = 0, max_chars: int | None = None) -> GetResult:
        """Read an item, or a place in it such as `auth.py::refresh`; `{}` if there is no such item."""
        reply = self.call("get", id=id, outline=outline, offset=offset, max_chars=max_chars)
        return cast(GetResult, reply)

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
        paths: PathLike | Sequence[PathLike] | None = None,
        languages: str | Sequence[str] | None = None,
        file_types: str | Sequence[str] | None = None,
        match: str = "words",
        ids: str | Sequence[str] | None = None,
        folder: PathLike | None = None,
        collection: str | None = None,
    ) -> FindResult:
        """Search by meaning and keyword, or with `match`, for the lines that have an exact text or a regex."""
        reply = self.call(
            "find",
            query=query,
            similar_to=similar_to,
            tags=tags,
            bias=bias,
            prefix=prefix,
            limit=limit,
            since=since,
            until=until,
            offset=offset,
            include_hidden=include_hidden,
            order_by=order_by,
            project=project,
            explain=explain,
            paths=paths,
            languages=languages,
            file_types=file_types,
            match=match,
            ids=ids,
            folder=folder,
            collection=collection,
        )
        return cast(FindResult, reply)

    def ask(
        self,
        query: str,
        *,
        top_k: int = 5,
        project: str | None = None,
        index_types: Sequence[str] | None = None,
        paths: PathLike | Sequence[PathLike] | None = None,
        languages: str | Sequence[str] | None = None,
        file_types: str | Sequence[str] | None = None,
        ids: str | Sequence[str] | None = None,
        tags: TagsLike | None = None,
        folder: PathLike | None = None,
        collection: str | None = None,
    ) -> AskResult:
        """Answer a question, with citations."""
        reply = self.call(
            "rag_query",
            query=query,
            top_k=top_k,
            project=project,
            index_types=index_types,
            paths=paths,
            languages=languages,
            file_types=file_types,
            ids=ids,
            tags=tags,
            folder=folder,
            collection=collection,
        )
        return cast(AskResult, reply)

    def wait(self) -> WaitResult:
        """Finish delegated work, then run the jobs that can run now. Counts those `done`, `failed` and `waiting`."""
        DelegationPool(self._runtime.owner).drain()
        report = Worker(self._runtime.owner).drain()
        return WaitResult(done=report.done, failed=report.failed, waiting=report.waiting, warnings=report.warnings)

    def close(self) -> None:
        """Close the store. Jobs that are still queued stay there for the next process."""
        self._runtime.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

"""What an operation works with and on whose behalf, and the `call` that runs one."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol

from lorewell.core.errors import DeniedError
from lorewell.core.grants import Caller, Grant
from lorewell.core.settings import Settings
from lorewell.core.types import Data, Filter, Header, Item, Progress, no_progress
from lorewell.providers.embedders.base import Embedder
from lorewell.registry import naming, replies
from lorewell.registry.declaring import Effect, Operation
from lorewell.registry.lookup import Registry
from lorewell.store import Database, Store
from lorewell.store.jobs import Job
from lorewell.store.journal import Checkpoint
from lorewell.store.view import NO_VIEW, View

_RUN_ID_BYTES = 6


@dataclass(frozen=True)
class Background:
    """The job that a context works for."""

    job: Job
    outages: list[str]
    """The failures of models so far. A batch of jobs shares it, so that only the first waits for one that is down."""


@dataclass(frozen=True)
class Nesting:
    """Where a context stands among the flows that led to it."""

    depth: int
    ticks: Iterator[int]
    """Counts the states entered by all of them."""
    checkpoint: Checkpoint | None
    """Where writes are recorded, if the flow may be run again."""


class Definitions(Protocol):
    """The checks on items that define behaviour, such as flows. `runtime/definitions.py` has them."""

    def check_save(self, context: "Context", old: Item | None, new: Item) -> list[str]:
        """Refuse a definition that could not be used. Returns warnings about one that can."""

    def check_delete(self, context: "Context", item: Header) -> None:
        """Refuse a deletion that leaves another definition broken."""


class CheckoutUpkeep(Protocol):
    """What keeps checkouts current between calls. `runtime/checkout_keeper.py` has it."""

    def prepare_view(self, context: "Context", operation: Operation[..., Any], arguments: Mapping[str, object]) -> View:
        """Refresh what a call depends on, and return its caller's view."""

    def view_for_reading(self, context: "Context") -> View:
        """Do the same for work that is no call, and cites nothing outside the caller's own checkout."""


@dataclass(frozen=True)
class Context:
    """What an operation works with, and on whose behalf."""

    settings: Settings
    registry: Registry
    db: Database
    embedder: Embedder | None
    caller: Caller
    definitions: Definitions
    checkouts: CheckoutUpkeep
    progress: Progress = no_progress
    """Is told how far a long stage of the work has come."""
    emit: Callable[[Data], None] = lambda event: None
    """Is told what an agent is doing, as it happens."""
    operation: str = ""
    """The name of the operation that is running, which the change log records."""
    dry_run: bool = False
    background: Background | None = None
    nesting: Nesting | None = None
    over_http: bool = False
    view: View = NO_VIEW
    """The checkouts through which the caller sees files. It is chosen once, for the call that came through a door."""
    sources: tuple[Filter, ...] = ()
    """The sources that were chosen for a conversation. Every search and list in this context keeps to them."""

    @cached_property
    def store(self) -> Store:
        """The store, as far as the caller may see and change it."""
        return Store(self.db, self.caller, self.operation, dry_run=self.dry_run, view=self.view)

    def in_run(self) -> "Context":
        """Return this context, in a new run unless it is in one already. A run's writes are undone together."""
        if self.caller.run:
            return self
        caller = replace(self.caller, run=secrets.token_hex(_RUN_ID_BYTES))
        return replace(self, caller=caller)

    def unrestricted(self) -> "Context":
        """Return this context with every grant, with sight of all projects and of everyone's pins, and with no view.

        It is only for keeping files together with what was added to them, which must leave nothing out.
        """
        caller = replace(self.caller, grants=frozenset(Grant), projects=None, account=False)
        return replace(self, caller=caller, view=NO_VIEW)

    def require_operator(self, doing: str) -> None:
        """Refuse everyone but those who can open the store, and refuse their flows too.

        It guards whatever reaches past the grants. `doing` names that in the message.
        """
        self.caller.require(Grant.SYSTEM)
        if not self.caller.direct or self.nesting:
            raise DeniedError(f"Only those who can open the store may {doing}. Use the command line there.")

    def call(self, name: str, arguments: Mapping[str, object]) -> Data:
        """Validate, authorise and run an operation, and return its result as JSON data.

        An operation that finds nothing gives `{}`.
        """
        from pydantic_core import to_jsonable_python  # a hook, which makes no call, can do without it

        operation = self.registry[name]
        context = replace(self.in_run(), operation=name)
        is_from_a_door = not (self.operation or self.nesting or self.background or self.db.writing)
        if is_from_a_door and operation.refreshes:
            context = replace(context, view=self.checkouts.prepare_view(self, operation, arguments))
        valid_arguments = operation.validate(arguments, reader=context)
        operation.authorise(self.caller)
        result = operation.function(context, **valid_arguments)

        data: Data = {}
        if result is not None:
            data.update(to_jsonable_python(result))
        if self.dry_run and operation.effect is not Effect.READ:
            data["dry_run"] = True
        if not is_from_a_door:
            return data
        # A reply that has notices keeps its warnings for something else, as `validate_action` does for findings.
        remarks = "notices" if "notices" in data else "warnings"
        if context.view.warnings and remarks in data:
            data[remarks] = [*data[remarks], *context.view.warnings]
        return replies.with_own_uris(context.store, data)

    def item_id(self, name: str, *, whole_path: bool = False) -> str:
        """Return the id of the file that the caller means by a name. Any other name is returned as it is.

        With `whole_path`, neither an ending nor a place in a file names it.
        """
        if not self.db.exists():
            return name
        return naming.resolve(self.store, name, whole_path=whole_path)

    def item_and_place(self, name: str) -> tuple[str, str]:
        """Return the id that the caller means by a name, and the place that follows it, such as `::refresh`, or ""."""
        if not self.db.exists():
            return name, ""
        return naming.resolve_with_place(self.store, name)

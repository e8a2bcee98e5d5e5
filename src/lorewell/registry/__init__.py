"""Operations, and the one `call` that validates, authorises and runs them for every door."""

import importlib
import inspect
import json
import math
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass, replace
from enum import StrEnum
from functools import cached_property, reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, create_model
from pydantic_core import ErrorDetails, to_jsonable_python

from lorewell.core.errors import DeniedError, InputError, SettingsError, one_line, quote, suggest
from lorewell.core.grants import Caller, Grant
from lorewell.core.settings import Settings
from lorewell.core.types import Data, Header, Item, Progress
from lorewell.providers.embedders.base import Embedder
from lorewell.store import Database, Store
from lorewell.store.jobs import Job
from lorewell.store.journal import Checkpoint

P = ParamSpec("P")
R = TypeVar("R")

ENTRY_POINTS = "lorewell.operations"
_DEEPEST_ARGUMENT = 64


class Effect(StrEnum):
    READ = "read"
    WRITE = "write"
    DESTROY = "destroy"


@dataclass(frozen=True)
class Background:
    """The job that a context works for."""

    job: Job
    outages: list[str]
    """Shared by a batch of jobs, so that only the first waits for a model that is down."""


@dataclass(frozen=True)
class Nesting:
    """Where a context stands among the flows that led to it."""

    depth: int
    ticks: Iterator[int]
    """Counts the states entered by all of them."""
    checkpoint: Checkpoint | None


class Definitions(Protocol):
    """The checks on items that define behaviour, such as flows. `runtime/definitions.py` has them."""

    def check_save(self, context: "Context", old: Item | None, new: Item) -> list[str]:
        """Refuse a definition that could not be used. Returns warnings about one that can."""

    def check_delete(self, context: "Context", item: Header) -> None:
        """Refuse a deletion that leaves another definition broken."""


@dataclass(frozen=True)
class Context:
    """What an operation works with, and on whose behalf."""

    settings: Settings
    registry: "Registry"
    db: Database
    embedder: Embedder | None
    caller: Caller
    definitions: Definitions
    progress: Progress = lambda stage, done, total: None
    emit: Callable[[Data], None] = lambda event: None
    """Told what an agent is doing, as it happens."""
    operation: str = ""
    dry_run: bool = False
    background: Background | None = None
    nesting: Nesting | None = None

    @cached_property
    def store(self) -> Store:
        return Store(self.db, self.caller, self.operation, dry_run=self.dry_run)

    def in_run(self) -> "Context":
        """This context, in a new run unless it is in one already."""
        return self if self.caller.run else replace(self, caller=replace(self.caller, run=secrets.token_hex(6)))

    def require_operator(self, doing: str) -> None:
        """For what reaches past the grants: it is for whoever can open the store, and not for a flow of theirs."""
        self.caller.require(Grant.SYSTEM)
        if not self.caller.direct or self.nesting:
            raise DeniedError(f"Only those who can open the store may {doing}. Use the command line there.")

    def call(self, name: str, arguments: Mapping[str, object]) -> Data:
        """Run an operation, and give its result as JSON data. An operation that finds nothing gives `{}`."""
        operation = self.registry[name]
        valid = operation.validate(arguments, caller=self.caller)
        operation.authorise(self.caller)
        result = operation.function(replace(self.in_run(), operation=name), **valid)
        data = {} if result is None else dict(to_jsonable_python(result))
        return data | {"dry_run": True} if self.dry_run and operation.effect is not Effect.READ else data


@dataclass(eq=False)
class Operation(Generic[P, R]):
    """A function whose signature is its schema and whose docstring is its help."""

    function: Callable[Concatenate[Context, P], R]
    effect: Effect
    needs: Sequence[Grant]
    slow: bool
    for_readers: bool

    def __post_init__(self) -> None:
        self.name = self.function.__name__
        self.help = inspect.getdoc(self.function) or ""

    def __call__(self, context: Context, /, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.function(context, *args, **kwargs)

    @cached_property
    def parameters(self) -> dict[str, inspect.Parameter]:
        return dict(list(inspect.signature(self.function, eval_str=True).parameters.items())[1:])

    @cached_property
    def schema(self) -> type[BaseModel]:
        arguments: dict[str, Any] = {
            name: (_not_null(parameter.annotation), ... if parameter.default is parameter.empty else parameter.default)
            for name, parameter in self.parameters.items()
        }
        return create_model(self.name, __config__=ConfigDict(extra="forbid", coerce_numbers_to_str=True), **arguments)

    @cached_property
    def plain_schema(self) -> Data:
        """Its arguments in the short and simple JSON Schema that every model's client accepts."""
        return dict(_plain(self.schema.model_json_schema()))

    @cached_property
    def shapes(self) -> list[tuple[str, ...]]:
        """The fields of each kind of result. Empty if they are not fixed."""
        return [tuple(field.name for field in fields(kind)) for kind in self.results if is_dataclass(kind)]

    @cached_property
    def results(self) -> tuple[Any, ...]:
        """The types that it may return."""
        result = inspect.signature(self.function, eval_str=True).return_annotation
        return get_args(result) if isinstance(result, UnionType) else (result,)

    def validate(
        self, arguments: Mapping[str, object], *, partial: bool = False, caller: Caller | None = None
    ) -> dict[str, Any]:
        """The arguments that were given, converted. A null counts as not given. If `partial`, others may follow."""
        if "params" in arguments and "params" not in self.parameters:  # as some callers wrap them all
            if not isinstance(inner := unwrapped(arguments["params"]), Mapping):
                raise InputError(f"The params of {self.name} is not an object. Give the arguments directly.")
            arguments = {**inner, **{name: value for name, value in arguments.items() if name != "params"}}
        for name, value in arguments.items():
            if name not in self.parameters:
                raise InputError(f"{self.name} has no argument {quote(name)}. {suggest(str(name), self.parameters)}")
            if fault := _fault(value, 0):
                raise InputError(f"The argument {name} of {self.name} {fault}.")
        given = {name: value for name, value in arguments.items() if value is not None}
        try:
            model = self.schema.model_validate(given, context=caller)
        except ValidationError as error:
            if faults := [fault for fault in error.errors() if not (partial and fault["type"] == "missing")]:
                raise InputError(self._explain(faults[0])) from None
            return {}
        return {name: getattr(model, name) for name in given}

    def authorise(self, caller: Caller) -> None:
        """Refuse a caller who could not use it on any item. The store checks each write besides."""
        if self.needs:
            caller.require(*self.needs)
        elif self.effect is not Effect.READ and not (caller.grants or self.for_readers):
            raise DeniedError(f"The role {caller.role} may only read. Ask someone who may write to run {self.name}.")

    def allows(self, caller: Caller) -> bool:
        try:
            self.authorise(caller)
        except DeniedError:
            return False
        return True

    def _explain(self, error: ErrorDetails) -> str:
        place = ".".join(one_line(part, 40) for part in error["loc"])
        if error["type"] == "missing":
            return f"{self.name} needs the argument {place}. Add it."
        problem = error["msg"].removeprefix("Value error, ").replace("Input should be", "expected")
        problem = problem[0].lower() + problem[1:]
        return f"Bad {place} for {self.name}, {quote(error['input'])}: {problem}. Correct it and try again."


def operation(
    effect: Effect, *, needs: Sequence[Grant] = (), slow: bool = False, for_readers: bool = False
) -> Callable[[Callable[Concatenate[Context, P], R]], Operation[P, R]]:
    """Make a function an operation. A caller must have at least one of the grants in `needs`.

    A `slow` operation may wait for a model, the network or files, so it is never run inside another transaction.
    If it writes, running it twice must do no more than running it once. One `for_readers` writes only through
    other operations, so anyone may start it.
    """
    return lambda function: Operation(function, effect, needs, slow, for_readers)


class Registry:
    """The operations of some modules and of other packages. A module is imported only when a name is sought in it."""

    def __init__(self, modules: Sequence[str]) -> None:
        self._modules = modules
        self._found: dict[str, Operation[..., object]] = {}

    def __getitem__(self, name: str) -> Operation[..., object]:
        if found := self._found.get(name) or next((found for found in self if found.name == name), None):
            return self._found.setdefault(name, found)
        raise InputError(f"There is no operation {quote(name)}. {suggest(str(name), (found.name for found in self))}")

    def __iter__(self) -> Iterator[Operation[..., object]]:
        for module in self._modules:
            for value in vars(importlib.import_module(module)).values():
                if isinstance(value, Operation) and value.function.__module__ == module:
                    yield value
        yield from self._plugins

    @cached_property
    def _plugins(self) -> list[Operation[..., object]]:
        from importlib.metadata import entry_points

        found = []
        for entry in entry_points(group=ENTRY_POINTS):
            advice = f"Repair or uninstall the package that provides {entry.value}."
            try:
                found.append(entry.load())
            except (ImportError, AttributeError) as error:
                raise SettingsError(f"The plugin {entry.name} cannot be loaded: {one_line(error)}. {advice}") from error
            if not isinstance(found[-1], Operation):
                raise SettingsError(f"The plugin {entry.name} is not an operation. {advice}")
        return found


def unwrapped(value: object) -> object:
    """A list or an object that was sent as JSON text, as some clients do."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            loaded = json.loads(value)
            text = json.dumps(loaded, ensure_ascii=False, allow_nan=False)
            if "\\u0000" not in text and text.encode():
                return loaded
    return value


def _plain(schema: Data) -> Data:
    """Without titles, boolean schemas, empty defaults, and limits that no caller will meet."""
    plain: Data = {}
    for key, value in schema.items():
        if key == "properties":
            plain[key] = {name: _plain(inner) for name, inner in value.items()}
        elif key in ("items", "additionalProperties"):
            plain |= {key: _plain(value)} if isinstance(value, dict) else {}
        elif key not in ("title", "maximum", "maxLength", "propertyNames") and value not in (None, ""):
            plain[key] = value
    return plain


def _not_null(annotation: Any) -> Any:
    """Nulls never reach validation, so a schema has no need of the unions that some clients cannot read."""
    if get_origin(annotation) is Annotated:
        inner, *metadata = get_args(annotation)
        return Annotated[_not_null(inner), *metadata]
    if get_origin(annotation) in (Union, UnionType):
        return reduce(or_, (member for member in get_args(annotation) if member is not NoneType))
    return annotation


def _fault(value: object, depth: int) -> str | None:
    """What keeps a value from being stored as JSON text, with the remedy."""
    if isinstance(value, str):
        if "\0" in value:
            return "holds a NUL character, so it is not text. Remove that character"
        try:
            value.encode()
        except UnicodeError:
            return "is not valid Unicode. Convert it to UTF-8"
    elif isinstance(value, bytes | bytearray):
        return "holds bytes. Decode them to text"
    elif isinstance(value, float) and not math.isfinite(value):
        return f"holds {value}, which JSON cannot carry. Use a finite number"
    elif isinstance(value, Mapping | list | tuple):
        if depth > _DEEPEST_ARGUMENT:
            return f"is nested more than {_DEEPEST_ARGUMENT} levels deep. Flatten it"
        inner = [*value, *value.values()] if isinstance(value, Mapping) else value
        return next(filter(None, (_fault(part, depth + 1) for part in inner)), None)
    return None

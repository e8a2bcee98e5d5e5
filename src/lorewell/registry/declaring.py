"""The `@operation` decorator, and the `Operation` that it makes of a function."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from enum import StrEnum
from functools import cached_property
from types import UnionType
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, get_args

from lorewell.core.errors import DeniedError
from lorewell.core.grants import Caller, Grant
from lorewell.core.types import Data

# Pydantic, and the modules that use it, are imported when they are needed. A hook needs none of them.
if TYPE_CHECKING:
    from pydantic import BaseModel

    from lorewell.registry.context import Context

P = ParamSpec("P")
R = TypeVar("R")


class Effect(StrEnum):
    """What an operation does to the store."""

    READ = "read"
    WRITE = "write"
    DESTROY = "destroy"


@dataclass(eq=False)
class Operation(Generic[P, R]):
    """A function whose signature is its schema and whose docstring is its help. `operation` explains the fields."""

    function: Callable[Concatenate["Context", P], R]
    effect: Effect
    needs: Sequence[Grant]
    slow: bool
    for_readers: bool
    refreshes: bool = True

    def __post_init__(self) -> None:
        self.name = self.function.__name__
        self.help = inspect.getdoc(self.function) or ""

    def __call__(self, context: "Context", /, *args: P.args, **kwargs: P.kwargs) -> R:
        """Run the function as it is. Unlike `Context.call`, this neither validates nor authorises."""
        return self.function(context, *args, **kwargs)

    @cached_property
    def parameters(self) -> dict[str, inspect.Parameter]:
        """The function's parameters after the context, by name."""
        signature = inspect.signature(self.function, eval_str=True)
        after_context = list(signature.parameters.items())[1:]
        return dict(after_context)

    @cached_property
    def schema(self) -> "type[BaseModel]":
        """The model that validates its arguments."""
        from lorewell.registry import schemas

        return schemas.arguments_model(self.name, self.parameters)

    @cached_property
    def plain_schema(self) -> Data:
        """Its arguments in the short and simple JSON Schema that every model's client accepts."""
        from lorewell.registry import schemas

        return schemas.simplified(self.schema.model_json_schema())

    @cached_property
    def results(self) -> tuple[Any, ...]:
        """The types that it may return."""
        annotation = inspect.signature(self.function, eval_str=True).return_annotation
        if isinstance(annotation, UnionType):
            return get_args(annotation)
        return (annotation,)

    @cached_property
    def shapes(self) -> list[tuple[str, ...]]:
        """The field names of each type of result. It is empty if they are not fixed."""
        shapes = []
        for result_type in self.results:
            if is_dataclass(result_type):
                shapes.append(tuple(field.name for field in fields(result_type)))
        return shapes

    def validate(
        self, arguments: Mapping[str, object], *, partial: bool = False, reader: "Context | None" = None
    ) -> dict[str, Any]:
        """Return the arguments that were given, converted to their types. A null counts as not given.

        With `partial`, required arguments may be missing, and then nothing is returned. The context of a `reader`
        decides which items the id `now` and the names of files mean.
        """
        from lorewell.registry import validation

        if "params" in arguments and "params" not in self.parameters:
            arguments = validation.without_params_wrapper(self.name, arguments)
        for name, value in arguments.items():
            validation.check_argument(self.name, name, value, known=self.parameters)
        return validation.convert(self.name, self.schema, arguments, partial=partial, reader=reader)

    def authorise(self, caller: Caller) -> None:
        """Refuse a caller who could not use it on any item. The store checks each write besides."""
        if self.needs:
            caller.require(*self.needs)
        elif self.effect is not Effect.READ and not caller.grants and not self.for_readers:
            raise DeniedError(f"The role {caller.role} may only read. Ask someone who may write to run {self.name}.")

    def allows(self, caller: Caller) -> bool:
        """Say whether `authorise` accepts a caller."""
        try:
            self.authorise(caller)
        except DeniedError:
            return False
        return True


def operation(
    effect: Effect,
    *,
    needs: Sequence[Grant] = (),
    slow: bool = False,
    for_readers: bool = False,
    refreshes: bool = True,
) -> Callable[[Callable[Concatenate["Context", P], R]], Operation[P, R]]:
    """Make a function an operation. A caller must have at least one of the grants in `needs`.

    A `slow` operation may wait for a model, the network or files, so it is never run inside another transaction.
    If it writes, running it twice must do no more than running it once. One `for_readers` writes only through
    other operations, so anyone may start it. Unless `refreshes` is false, changed files are taken in before it runs.
    """

    def declare(function: Callable[Concatenate["Context", P], R]) -> Operation[P, R]:
        return Operation(
            function=function, effect=effect, needs=needs, slow=slow, for_readers=for_readers, refreshes=refreshes
        )

    return declare

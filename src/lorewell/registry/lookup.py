"""Finding an operation by its name, among Lorewell's own and those of plugins."""

import importlib.util
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.machinery import SourceFileLoader
from itertools import chain

from lorewell.core import entry_points
from lorewell.core.errors import InputError, quote, suggest
from lorewell.registry.declaring import Operation


class Registry:
    """The operations of some modules and of other packages. A module is imported only when a name is sought in it."""

    def __init__(self, modules: Sequence[str]) -> None:
        self._modules = modules
        self._found: dict[str, Operation[..., object]] = {}

    def __getitem__(self, name: str) -> Operation[..., object]:
        """Return the operation of this name, importing no more modules than it takes to find it."""
        if name in self._found:
            return self._found[name]
        other_names = set()
        for operation in chain(self._likely_named(name), self):
            if operation.name == name:
                return self._found.setdefault(name, operation)
            other_names.add(operation.name)
        raise InputError(f"There is no operation {quote(name)}. {suggest(str(name), other_names)}")

    def __iter__(self) -> Iterator[Operation[..., object]]:
        """Yield the operations of each module in turn, and then those of plugins."""
        for module_name in self._modules:
            yield from _operations_defined_in(module_name)
        yield from self._plugins

    def _likely_named(self, name: str) -> Iterator[Operation[..., object]]:
        """Yield the operations of each module whose source defines a name. Reading is far quicker than importing."""
        for module_name in self._modules:
            spec = importlib.util.find_spec(module_name)
            loader = spec.loader if spec else None
            if isinstance(loader, SourceFileLoader) and f"\ndef {name}(" in (loader.get_source(module_name) or ""):
                yield from _operations_defined_in(module_name)

    @cached_property
    def _plugins(self) -> list[Operation[..., object]]:
        """The operations that installed packages add, without those that are broken."""
        from lorewell.registry import plugin_operations  # which brings in pydantic

        return entry_points.load_working(plugin_operations.ENTRY_POINTS, plugin_operations.load)


def _operations_defined_in(module_name: str) -> Iterator[Operation[..., object]]:
    """Import a module and yield its operations in their order, without those that it only imports."""
    module = importlib.import_module(module_name)
    for value in module.__dict__.values():
        if isinstance(value, Operation) and value.function.__module__ == module_name:
            yield value

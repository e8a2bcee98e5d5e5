"""Loading what other packages add to Lorewell through entry points."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from lorewell.core.errors import SettingsError, one_line

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

T = TypeVar("T")


def load_working(group: str, load: "Callable[[EntryPoint], T]") -> list[T]:
    """Load a group's entry points in order of name. One that is broken is logged and left out."""
    plugins = []
    for entry in sorted(installed(group), key=lambda entry: entry.name):
        try:
            plugins.append(load(entry))
        except SettingsError as error:
            logging.getLogger("lorewell").warning("%s", error)
    return plugins


def installed(group: str) -> "list[EntryPoint]":
    """List a group's entry points without loading them. It reads the metadata of every installed package."""
    from importlib.metadata import entry_points

    return list(entry_points(group=group))


def load_plugin(entry: "EntryPoint", kind: type[T], what: str) -> T:
    """Load one entry point, which must be an instance of `kind`. An error message calls that `what`."""
    plugin = _load(entry)
    if not isinstance(plugin, kind):
        raise broken(entry, f"is not {what}")
    return plugin


def load_plugin_class(entry: "EntryPoint", base: type, what: str) -> type:
    """Load one entry point, which must be a subclass of `base`."""
    plugin = _load(entry)
    if not (isinstance(plugin, type) and issubclass(plugin, base)):
        raise broken(entry, f"is not {what}")
    return plugin


def _load(entry: "EntryPoint") -> object:
    """Import what an entry point names."""
    try:
        return entry.load()
    except Exception as error:  # importing another package runs its code, which may raise anything
        raise broken(entry, f"cannot be loaded: {one_line(error)}") from error


def broken(entry: "EntryPoint", fault: str) -> SettingsError:
    """Return the error that names a plugin, its fault, and what to do about it."""
    advice = f"Repair or uninstall the package that provides {entry.value}."
    return SettingsError(f"The plugin {entry.name} {fault}. {advice}")

"""Loading what other packages add to Lorewell through entry points."""

from typing import TYPE_CHECKING, TypeVar

from lorewell.core.errors import SettingsError, one_line

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

T = TypeVar("T")


def load_plugins(group: str, kind: type[T], what: str) -> dict[str, T]:
    """Load every entry point of a group, by its name.

    Each must be an instance of `kind`, which an error message calls `what`, such as "an operation".
    """
    return {entry.name: load_plugin(entry, kind, what) for entry in installed(group)}


def installed(group: str) -> "list[EntryPoint]":
    """List a group's entry points without loading them. It reads the metadata of every installed package."""
    from importlib.metadata import entry_points

    return list(entry_points(group=group))


def load_plugin(entry: "EntryPoint", kind: type[T], what: str) -> T:
    """Load one entry point, which must be an instance of `kind`."""
    plugin = _load(entry)
    if not isinstance(plugin, kind):
        raise _broken(entry, f"is not {what}")
    return plugin


def load_plugin_class(entry: "EntryPoint", base: type, what: str) -> type:
    """Load one entry point, which must be a subclass of `base`."""
    plugin = _load(entry)
    if not (isinstance(plugin, type) and issubclass(plugin, base)):
        raise _broken(entry, f"is not {what}")
    return plugin


def _load(entry: "EntryPoint") -> object:
    """Import what an entry point names."""
    try:
        return entry.load()
    except Exception as error:  # importing another package runs its code, which may raise anything
        raise _broken(entry, f"cannot be loaded: {one_line(error)}") from error


def _broken(entry: "EntryPoint", fault: str) -> SettingsError:
    """Return the error that names a plugin, its fault, and what to do about it."""
    advice = f"Repair or uninstall the package that provides {entry.value}."
    return SettingsError(f"The plugin {entry.name} {fault}. {advice}")

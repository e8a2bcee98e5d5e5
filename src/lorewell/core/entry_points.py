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
    advice = f"Repair or uninstall the package that provides {entry.value}."
    try:
        plugin = entry.load()
    except (ImportError, AttributeError) as error:
        raise SettingsError(f"The plugin {entry.name} cannot be loaded: {one_line(error)}. {advice}") from error
    if not isinstance(plugin, kind):
        raise SettingsError(f"The plugin {entry.name} is not {what}. {advice}")
    return plugin

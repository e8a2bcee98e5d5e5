"""The readers that other packages add, through the entry-point group `lorewell.readers`."""

from functools import cache
from typing import TYPE_CHECKING, get_type_hints

from pydantic import TypeAdapter, ValidationError

from lorewell.core import entry_points
from lorewell.core.errors import LorewellError, one_line
from lorewell.sources.document import Document, Original, Reader, UnreadableError

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINTS = "lorewell.readers"


def load(entry: "EntryPoint") -> Reader:
    """Load a plugin's reader. Raises `SettingsError` if it is broken."""
    return entry_points.load_plugin(entry, Reader, "a Reader")


@cache
def by_suffix() -> dict[str, Reader]:
    """Return the installed readers by lower-case suffix. They are loaded once in a process.

    A broken plugin is logged and left out. Where two claim a suffix, the one whose name sorts first has it.
    """
    readers: dict[str, Reader] = {}
    for reader in entry_points.load_working(ENTRY_POINTS, load):
        for suffix in reader.suffixes:
            readers.setdefault(suffix.lower(), reader)
    return readers


def read(reader: Reader, original: Original) -> Document:
    """Read a source with a plugin's reader, and check that it gives a sound document."""
    plugin = f"the plugin that reads it ({getattr(reader.read, '__module__', 'unnamed')})"
    try:
        document: object = reader.read(original.data, original.name)
    except LorewellError:
        raise
    except Exception as error:  # a call to another package ends here, and it may raise anything
        raise UnreadableError(f"{plugin} raised {type(error).__name__}: {one_line(error, 100)}") from error
    if not isinstance(document, Document):
        raise UnreadableError(f"{plugin} gave no Document; repair or uninstall that plugin")

    for name, validator in _field_validators().items():
        try:
            validator.validate_python(getattr(document, name), strict=True)
        except ValidationError as error:
            raise UnreadableError(f"{plugin} gave a bad {name}: {error.errors()[0]['msg']}") from error
    return document


@cache
def _field_validators() -> "dict[str, TypeAdapter[object]]":
    """Make a validator for each field of a `Document`, from its type."""
    return {name: TypeAdapter(annotation) for name, annotation in get_type_hints(Document).items() if name != "_"}

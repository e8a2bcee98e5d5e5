"""The readers that other packages add, through the entry-point group `lorewell.readers`."""

import logging
from functools import cache

from lorewell.core import entry_points
from lorewell.core.errors import SettingsError
from lorewell.sources.document import Document, Original, Reader, UnreadableError

ENTRY_POINTS = "lorewell.readers"

log = logging.getLogger("lorewell")


@cache
def by_suffix() -> dict[str, Reader]:
    """Return the installed readers by lower-case suffix. They are loaded once in a process.

    A broken plugin is logged and left out. Where two claim a suffix, the one whose name sorts first has it.
    """
    readers: dict[str, Reader] = {}
    for entry in sorted(entry_points.installed(ENTRY_POINTS), key=lambda entry: entry.name):
        try:
            reader = entry_points.load_plugin(entry, Reader, "a Reader")
        except SettingsError as error:
            log.warning("%s", error)
            continue
        for suffix in reader.suffixes:
            readers.setdefault(suffix.lower(), reader)
    return readers


def read(reader: Reader, original: Original) -> Document:
    """Read a source with a plugin's reader, and check that it gives a document."""
    document: object = reader.read(original.data, original.name)
    if not isinstance(document, Document):
        raise UnreadableError("the plugin that reads it gave no Document; repair or uninstall that plugin")
    return document

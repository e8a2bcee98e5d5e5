"""Where the files that an export names may be. Only names are worked with here, and no disk is looked at."""

import posixpath
import re
from urllib.parse import unquote

from lorewell.core.types import Header
from lorewell.works.tag_keys import LISTED_IN

_DRIVE = re.compile(r"/?[A-Za-z]:/")
_TAIL_LENGTHS = (3, 2)


def place_of(id: str) -> str:
    """Return the path of a file, or the id of an upload, in the form in which `places_for` gives them."""
    if not id.startswith("file://"):
        return id
    path = unquote(id.removeprefix("file://"))
    return path.removeprefix("/") if _DRIVE.match(path) else path


def places_for(export_place: str, given: str) -> list[str]:
    """List where a file may be, the likeliest first.

    An absolute path may be from another machine, so its end is also sought beside the export. Mendeley leaves out the
    slash at the start of one, and EndNote keeps files in a folder that is named for the library.
    """
    folder = posixpath.dirname(export_place)
    if given.startswith(("/", "~")) or _DRIVE.match(given):
        parts = given.split("/")
        places = [given, *(posixpath.join(folder, *parts[-length:]) for length in _TAIL_LENGTHS)]
    else:
        data_folder = f"{posixpath.splitext(export_place)[0]}.Data"
        places = [posixpath.join(folder, given), posixpath.join(data_folder, given), f"/{given}"]
    return list(dict.fromkeys(map(posixpath.normpath, places)))


def export_places(record: Header) -> dict[str, str]:
    """Return the place of each export that has a record, by the id of the edge to it."""
    return {tag.edge_id: place_of(tag.value) for tag in record.tags if tag.key == LISTED_IN and tag.edge_id}

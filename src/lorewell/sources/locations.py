"""Paths as ids and URIs, and back."""

import os
import re
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from lorewell.core.spellings import folded
from lorewell.core.types import shortened_id

URL_OTHER_THAN_FILE = re.compile(r"(?!file:)[a-zA-Z][\w+.-]+://")
_MOST_PATHS_REMEMBERED = 20_000


def file_id(path: Path) -> str:
    """Return the id of the item that mirrors a file, which is its URI unless that is too long."""
    return shortened_id(path.as_uri())


def path_of(uri: str) -> Path:
    """Return the path that a `file:` URI names. One with a host gives a network path."""
    host = ""
    quoted_path = uri.removeprefix("file:")
    if quoted_path.startswith("//"):
        host, slash, rest = quoted_path.removeprefix("//").partition("/")
        quoted_path = slash + rest
    path = os.fsdecode(unquote_to_bytes(quoted_path))
    if host not in ("", "localhost"):
        return Path(f"//{host}{path}")
    if os.name == "nt" and path[2:3] == ":":  # a drive comes after a slash, as in /C:/notes
        return Path(path[1:])
    return Path(path)


@lru_cache(_MOST_PATHS_REMEMBERED)
def path_as_text(uri: str) -> str:
    """Return the path that a URI names, for one that is looked at again and again. Making a `Path` takes longer."""
    return str(path_of(uri))


def folder_uri(folder: Path) -> str:
    """Return a folder's URI with one slash at its end, so that it starts the URIs of its own files only."""
    return folder.as_uri().rstrip("/") + "/"


def path_within(root: str, uri: str) -> str:
    """Return a file's path in the folder that has the URI `root`, as valid text with forward slashes."""
    return unquote(uri.removeprefix(root), errors="replace")


def folded_uri(uri: str) -> str:
    """Return the form that a file's URI has in common with all its other spellings, for comparing."""
    return folded(unquote(uri, errors="surrogateescape"))


def printable(path: Path | str) -> str:
    """Return a path as valid text, even if its name is not."""
    return os.fsencode(path).decode("utf-8", "replace")

"""Paths as ids and URIs, and back."""

import os
from pathlib import Path
from urllib.parse import unquote_to_bytes

from lorewell.core.types import shortened_id


def file_id(path: Path) -> str:
    return shortened_id(path.as_uri())


def path_of(uri: str) -> Path:
    rest = uri.removeprefix("file:")
    host, slash, tail = rest[2:].partition("/") if rest.startswith("//") else ("", "", rest)
    path = os.fsdecode(unquote_to_bytes(slash + tail))
    if host not in ("", "localhost"):
        return Path(f"//{host}{path}")
    return Path(path[1:] if os.name == "nt" and path[2:3] == ":" else path)


def folder_uri(folder: Path) -> str:
    return folder.as_uri().rstrip("/") + "/"


def printable(path: Path | str) -> str:
    """A path as valid text, even if its name is not."""
    return os.fsencode(path).decode("utf-8", "replace")

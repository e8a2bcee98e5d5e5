"""The URI by which SQLite opens a file with options."""

import os
from pathlib import PurePath
from urllib.parse import quote as escape


def sqlite_uri(path: PurePath, option: str) -> str:
    """Return the URI that opens a SQLite file with an option, such as `immutable=1`.

    Unlike `as_uri`, this leaves a Windows share's host in the path, as SQLite takes no authority.
    """
    posix_path = path.as_posix()
    if not posix_path.startswith("/"):  # it starts with a Windows drive
        posix_path = f"/{posix_path}"
    escaped = escape(os.fsencode(posix_path), safe="/:")
    return f"file://{escaped}?{option}"

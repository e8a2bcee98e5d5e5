"""The two ways to write a file that other hooks may be using at the same moment."""

import os
from pathlib import Path


def replace_file(path: Path, text: str) -> None:
    """Replace a file in one step, so that nobody reads half of it."""
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_bytes(text.encode())
    draft.replace(path)


def append_to_file(path: Path, text: str) -> None:
    """Add to a file in one write, so that the lines of two hooks do not mix."""
    with path.open("ab", buffering=0) as file:
        file.write(text.encode(errors="replace"))

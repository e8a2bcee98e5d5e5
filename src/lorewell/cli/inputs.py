"""Reading what a user gives a command: tags, files and standard input."""

import sys

from lorewell.core.errors import InputError, NotFoundError, quote
from lorewell.core.settings import MB, Settings, home_path
from lorewell.core.types import KEY_AND_COMPARISON

STANDARD_STREAM = "-"
"""Stands for standard input or output where a text or a file is expected."""


def tag_map(
    pairs: list[str] | None, *, kinds: list[str] | None = None, project: str | None = None
) -> dict[str, list[str]] | None:
    """Gather the values of `--tag`, `--kind` and `--project` as tags. Returns None if there are none.

    `KEY=VALUE` sets a key, `KEY=` names it without a value, and anything else is bare tags with commas between them.
    """
    tags: dict[str, list[str]] = {}
    for pair in pairs or []:
        key, equals, value = pair.partition("=")
        if equals:
            tags.setdefault(key, []).append(value)
        else:
            tags.setdefault("tag", []).extend(pair.split(","))
    if kinds:
        tags.setdefault("kind", []).extend(kinds)
    if project is not None:
        tags["project"] = [project]
    return tags or None


def tag_filters(pairs: list[str] | None, *, kinds: list[str] | None = None) -> dict[str, list[str]] | None:
    """Gather the values of `--tag` and `--kind` as a filter, in which `year>=2003` is the value `>=2003` of `year`."""
    spelt = []
    for pair in pairs or []:
        comparison = KEY_AND_COMPARISON.fullmatch(pair)
        spelt.append(f"{comparison['key']}={comparison['test']}" if comparison else pair)
    return tag_map(spelt, kinds=kinds)


def text_or_stdin(text: str, settings: Settings) -> str:
    """Return a text as it is, or standard input if the text is `-`."""
    if text == STANDARD_STREAM:
        return file_text(text, settings)
    return text


def file_text(name: str, settings: Settings) -> str:
    """Read a text file in any encoding, or standard input if its name is `-`."""
    from lorewell.sources import decoding

    what = "Standard input" if name == STANDARD_STREAM else f"The file {quote(name)}"
    try:
        raw = _read_bytes(name, most=int(settings.max_file_mb * MB) + 1)  # one more shows that it is too large
    except OSError as error:
        raise NotFoundError(f"{what} cannot be read: {error.strerror}. Check the path.") from error
    settings.enforce("max_file_mb", len(raw) / MB, what)
    if decoding.is_binary(raw):
        raise InputError(f"{what} is not text. Give text, or index a file with `lorewell add`.")
    return decoding.decode(raw)


def _read_bytes(name: str, *, most: int) -> bytes:
    if name == STANDARD_STREAM:
        return sys.stdin.buffer.read(most)
    with home_path(name).open("rb") as file:
        return file.read(most)

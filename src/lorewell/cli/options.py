"""Options that several commands share, and reading what users type."""

import sys
from contextlib import nullcontext
from typing import Annotated, TypeAlias

from typer import Argument, Option

from lorewell.core.errors import InputError, NotFoundError, quote
from lorewell.core.settings import MB, Settings, home_path

Store: TypeAlias = Annotated[
    str | None,
    Option("--store", metavar="STORE", help="A file or a postgresql:// URL; also LOREWELL_STORE.", show_default=False),
]
Json: TypeAlias = Annotated[bool, Option("--json", help="Print JSON.")]
NoWait: TypeAlias = Annotated[bool, Option("--no-wait", help="Leave the background work queued.")]
Id: TypeAlias = Annotated[str, Argument(metavar="ID", help="An item's id, or the path of an indexed file.")]
Limit: TypeAlias = Annotated[int, Option("--limit", "-n", metavar="N", help="The most results.")]
Offset: TypeAlias = Annotated[int, Option(metavar="N", help="Skip this many results.", show_default=False)]
Project: TypeAlias = Annotated[str | None, Option(metavar="NAME", help="The project.")]
Tags: TypeAlias = Annotated[
    list[str] | None, Option("--tag", "-t", metavar="KEY=VALUE", help="A tag, or a bare one. May be repeated.")
]
Kinds: TypeAlias = Annotated[
    list[str] | None, Option("--kind", metavar="KIND", help="Only this kind: note, docs, code, ... May be repeated.")
]
Prefix: TypeAlias = Annotated[str | None, Option(metavar="TEXT", help="Only ids that start with this.")]
Since: TypeAlias = Annotated[str | None, Option(metavar="WHEN", help="Updated since 2026-03-15, or within P7D.")]
Until: TypeAlias = Annotated[str | None, Option(metavar="WHEN", help="Updated before a date, or a duration ago.")]
Hidden: TypeAlias = Annotated[bool, Option("--include-hidden", help="Include items whose id starts with a dot.")]
OrderBy: TypeAlias = Annotated[str, Option(metavar="TIME", help="Sort a list by updated, created or accessed.")]


def tag_map(
    pairs: list[str] | None, *, kinds: list[str] | None = None, project: str | None = None
) -> dict[str, list[str]] | None:
    """`KEY=VALUE` sets a key, `KEY=` names it without a value, and anything else is a bare tag."""
    tags: dict[str, list[str]] = {}
    for pair in pairs or []:
        key, equals, value = pair.partition("=")
        tags.setdefault(key if equals else "tag", []).extend([value] if equals else pair.split(","))
    if kinds:
        tags.setdefault("kind", []).extend(kinds)
    if project is not None:
        tags["project"] = [project]
    return tags or None


def text_or_stdin(text: str, settings: Settings) -> str:
    """`-` stands for standard input."""
    return file_text(text, settings) if text == "-" else text


def file_text(name: str, settings: Settings) -> str:
    """A file or, for `-`, standard input, in any encoding."""
    from lorewell.sources import decoding

    what = "Standard input" if name == "-" else f"The file {quote(name)}"
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else home_path(name).open("rb") as stream:
            raw = stream.read(int(settings.max_file_mb * MB) + 1)
    except OSError as error:
        raise NotFoundError(f"{what} cannot be read: {error.strerror}. Check the path.") from error
    settings.enforce("max_file_mb", len(raw) / MB, what)
    if decoding.is_binary(raw):
        raise InputError(f"{what} is not text. Give text, or index a file with `lorewell add`.")
    return decoding.decode(raw)

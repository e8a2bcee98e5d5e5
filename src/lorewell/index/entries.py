"""Turning items into index entries, and their passages into vectors."""

import re
from pathlib import PurePosixPath

from lorewell.core.types import MARKDOWN, PLAIN, Item, Location, Passage, State
from lorewell.index import terms
from lorewell.index.splitting import SIZE, split
from lorewell.store.index.passages import IndexEntry
from lorewell.store.index.postings import Terms

_LONGEST_NAME = 200
_SHORT, _END = range(4, 81), 3  # in terms


class Indexer:
    """Remembers its work, so that text can be cut before the write lock is taken."""

    def __init__(self) -> None:
        self._cuts: dict[tuple[str, str, str], list[tuple[Passage, str]]] = {}

    def prepare(self, text: str, content_type: str, field: str = "content") -> list[tuple[Passage, str]]:
        if (key := (text, content_type, field)) not in self._cuts:
            self._cuts[key] = [(passage, terms.indexed(passage.text)) for passage in split(*key)] if text else []
        return self._cuts[key]

    def entries(self, item: Item) -> list[IndexEntry]:
        cuts = [
            *self.prepare(item.content, item.content_type),
            *self.prepare(item.notes, MARKDOWN, "notes"),
            *self.prepare(item.summary if item.summary_method == "given" else "", PLAIN, "summary"),
        ]
        if not cuts and item.title:  # it is still found by its name
            cuts = [(Passage("", Location(1, 1)), "")]
        path = item.path or ""
        # A file is also known by its folders and its name, where the title does not already say it.
        place = str(PurePosixPath(path).parent) if item.title == PurePosixPath(path).name else path
        if not (item.mirror or item.id.startswith("%") or item.kind == "conversation"):
            place = item.id
        entries, ends = [], end_terms(item)
        for passage, body in cuts:
            label = _label(item.title, passage.location.heading)
            head = terms.indexed(f"{place} {label}")
            entries.append(
                IndexEntry(passage, label, Terms(" ".join([*_name_terms(passage.names), *ends]), head, body))
            )
        return entries


def indexed_fields(item: Item) -> tuple[object, ...]:
    """All that an item's entries depend on."""
    summary = item.summary if item.summary_method == "given" else ""
    return (
        item.state is State.STUB,
        item.kind,
        item.title,
        item.content,
        item.content_type,
        item.notes,
        summary,
        item.path,
    )


def name_term(name: str) -> str:
    """A name as the index has it: its last two parts, without case."""
    return "=" + re.sub(r"[^\w.]", "", ".".join(name.split(".")[-2:])).casefold()[-_LONGEST_NAME:]


def end_terms(item: Item) -> list[str]:
    """How a short note starts and ends. Another that differs from it in a word or two shares one of these."""
    if item.kind != "note" or len(item.content) > SIZE or len(own := terms.sequence(item.content)) not in _SHORT:
        return []
    return ["^" + "_".join(own[:_END]), "$" + "_".join(own[-_END:])]


def _label(title: str, heading: str) -> str:
    if not title or heading == title or heading.startswith(f"{title} > "):
        return heading
    return f"{title} > {heading}" if heading else title


def _name_terms(names: tuple[str, ...]) -> list[str]:
    return list(dict.fromkeys(name_term(form) for name in names for form in (name, name.split(".")[-1])))

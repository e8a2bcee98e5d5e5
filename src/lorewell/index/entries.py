"""Turning an item into index entries: its passages, each with the terms by which it is found."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from lorewell.core.file_texts import FileText, as_copy
from lorewell.core.types import GENERATED_ID_PREFIX, MARKDOWN, PLAIN, Item, Location, Passage, State
from lorewell.index import terms
from lorewell.index.splitting import SIZE, split
from lorewell.store.index.passages import IndexEntry
from lorewell.store.index.postings import Terms

_LONGEST_NAME = 200
_TERMS_IN_A_SHORT_NOTE = range(4, 81)
_TERMS_AT_AN_END = 3


class CutPassage(NamedTuple):
    """A passage, and the terms of its text, separated by spaces."""

    passage: Passage
    terms: str


class Indexer:
    """Makes items' index entries. It remembers each text that it has cut, so that can be done before a transaction."""

    def __init__(self) -> None:
        self._cut_texts: dict[tuple[str, str, str], list[CutPassage]] = {}

    def prepare(self, text: str, content_type: str, field: str = "content") -> list[CutPassage]:
        """Cut the text of one field into passages and terms, unless that has been done already."""
        if not text:
            return []
        key = (text, content_type, field)
        if key not in self._cut_texts:
            passages = split(text, content_type, field)
            self._cut_texts[key] = [CutPassage(passage, terms.indexed(passage.text)) for passage in passages]
        return self._cut_texts[key]

    def entries(self, item: Item, variants: Mapping[str, FileText] | None = None) -> list[IndexEntry]:
        """Make an item's entries, followed by those of its `variants`: its file's other texts, by name."""
        entries = self._own_entries(item)
        for name, text in (variants or {}).items():
            assert item.mirror is not None
            bare = replace(item, notes="", summary_method="opening")
            for entry in self._own_entries(as_copy(bare, replace(item.mirror, path=text.path), text)):
                entries.append(replace(entry, variant=name))
        return entries

    def _own_entries(self, item: Item) -> list[IndexEntry]:
        """Make an entry for each passage of an item's content, its notes and a summary that someone gave it."""
        passages = [
            *self.prepare(item.content, item.content_type),
            *self.prepare(item.notes, MARKDOWN, "notes"),
            *self.prepare(_given_summary(item), PLAIN, "summary"),
        ]
        if not passages and item.title:  # it is still found by its name
            empty = Passage(text="", location=Location(start_line=1, end_line=1))
            passages = [CutPassage(empty, "")]

        address = _address(item)
        note_ends = end_terms(item)
        entries = []
        for passage, body in passages:
            label = _label(item.title, passage.location.heading)
            markers = " ".join(_name_terms(passage.names) + note_ends)
            head = terms.indexed(f"{address} {label}")
            entries.append(IndexEntry(passage=passage, label=label, terms=Terms(markers=markers, head=head, body=body)))
        return entries


def indexed_fields(item: Item) -> tuple[object, ...]:
    """Return all that an item's entries depend on. If these are unchanged, it need not be indexed again."""
    return (
        item.state is State.STUB,
        item.kind,
        item.title,
        item.content,
        item.content_type,
        item.notes,
        _given_summary(item),
        item.path,
    )


def name_term(name: str) -> str:
    """Make the term that marks the definition of a function or class: `=`, then its last two names, without case."""
    last_two = ".".join(name.split(".")[-2:])
    plain = re.sub(r"[^\w.]", "", last_two).casefold()
    return "=" + plain[-_LONGEST_NAME:]


def end_terms(item: Item) -> list[str]:
    """Make the two terms that say how a short note starts and ends. Other items have none.

    Another note that differs from it in a word or two shares one of these.
    """
    if item.kind != "note" or len(item.content) > SIZE:
        return []
    sequence = terms.sequence(item.content)
    if len(sequence) not in _TERMS_IN_A_SHORT_NOTE:
        return []
    return ["^" + "_".join(sequence[:_TERMS_AT_AN_END]), "$" + "_".join(sequence[-_TERMS_AT_AN_END:])]


def _given_summary(item: Item) -> str:
    """Return an item's summary if someone wrote it. One that is drawn from the content adds nothing to the index."""
    return item.summary if item.summary_method == "given" else ""


def _address(item: Item) -> str:
    """Return the words by which an item is known besides its title: an id that someone chose, or its file's path."""
    has_chosen_id = not (item.mirror or item.id.startswith(GENERATED_ID_PREFIX) or item.kind == "conversation")
    if has_chosen_id:
        return item.id
    path = item.path or ""
    if item.title == PurePosixPath(path).name:  # the file's name would count twice
        return str(PurePosixPath(path).parent)
    return path


def _label(title: str, heading: str) -> str:
    """Put an item's title before a passage's headings, unless they start with it."""
    if not title or heading == title or heading.startswith(f"{title} > "):
        return heading
    if not heading:
        return title
    return f"{title} > {heading}"


def _name_terms(names: tuple[str, ...]) -> list[str]:
    """Make the terms for some definitions, so that `Session.commit` is found with its class and without."""
    found = []
    for name in names:
        found.append(name_term(name))
        found.append(name_term(name.rpartition(".")[2]))
    return list(dict.fromkeys(found))

"""Turning an item into index entries: its passages, each with the terms by which it is found."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from lorewell.core.file_texts import FileText, as_copy
from lorewell.core.types import GENERATED_ID_PREFIX, MARKDOWN, PLAIN, Item, Location, Passage, State
from lorewell.index import roles, stems, terms
from lorewell.index.splitting import SIZE, split
from lorewell.providers.embedders.base import Embedder, TokenLimit
from lorewell.store import Store
from lorewell.store.index.passages import IndexEntry
from lorewell.store.index.postings import HEAD_WEIGHT, Terms
from lorewell.store.index.vectors import embedded_text
from lorewell.text import formats
from lorewell.text.languages import language_of
from lorewell.text.natural_languages import ENGLISH, language_of_prose

_LONGEST_NAME = 200
_USUAL_TITLE_TOKENS = 16
_SHARES_EMBEDDED: dict[roles.Role, float] = {"test": 0.5, "generated": 0.25, "vendored": 0.25}
_LEAST_EMBEDDED = 150  # characters
_SAMPLE_OF_REFERENCE = 400  # characters
_TERMS_IN_A_SHORT_NOTE = range(4, 81)
_TERMS_AT_AN_END = 3
_START_OF_BYLINE = 12
_FUNCTIONS_IN_A_HEADING = 4


class CutPassage(NamedTuple):
    """A passage, and the terms of its text, separated by spaces."""

    passage: Passage
    terms: str
    language: str = ""
    """Empty unless the text is in a language that has stems of its own."""
    own_stems: str = ""


class Indexer:
    """Makes items' index entries, with passages that `embedder` can read whole.

    It remembers each text that it has cut, so that can be done before a transaction.
    """

    def __init__(self, embedder: Embedder | None) -> None:
        self._embedder = embedder
        self._cut_texts: dict[tuple[str, str, str, int], list[CutPassage]] = {}

    @cached_property
    def _limit(self) -> TokenLimit | None:
        """The embedder's limit. Finding it loads a tokenizer, which a write that cuts no text need not do.

        A transaction may be open, so nothing is downloaded. Without the limit, a worker cuts the text again later.
        """
        return self._embedder.token_limit(download=False) if self._embedder else None

    def prepare(
        self, text: str, content_type: str, field: str = "content", title_tokens: int = _USUAL_TITLE_TOKENS
    ) -> list[CutPassage]:
        """Cut the text of one field into passages and terms, unless that has been done already."""
        if not text:
            return []
        key = (text, content_type, field, title_tokens)
        if key not in self._cut_texts:
            passages = split(text, content_type, field, limit=self._limit, reserved=title_tokens)
            languages = _languages(content_type, passages)
            self._cut_texts[key] = list(map(_with_terms, passages, languages))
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
        title_tokens = self.room_for(item.title)
        passages = [
            *self.prepare(item.content, item.content_type, "content", title_tokens),
            *self.prepare(item.notes, MARKDOWN, "notes", title_tokens),
            *self.prepare(_given_summary(item), PLAIN, "summary", title_tokens),
        ]
        if not passages and item.title:  # it is still found by its name
            empty = Passage(text="", location=Location(start_line=1, end_line=1))
            passages = [CutPassage(empty, "")]

        if item.kind == "commits":
            passages = [each._replace(passage=_under_functions(item, each.passage)) for each in passages]

        address = _address(item)
        note_ends = end_terms(item)
        generated = roles.says_it_is_generated(item.content, item.content_type)
        entries = []
        for passage, body, language, own_stems in passages:
            label = _label(item.title, passage.location.heading)
            head = f"{address} {label}"
            markers = _name_terms(passage.names) + note_ends
            if language:
                markers += [*own_stems.split(), *stems.of_text(head, language) * HEAD_WEIGHT]
            entry = IndexEntry(
                passage=passage,
                label=label,
                terms=Terms(markers=" ".join(markers), head=terms.indexed(head), body=body),
                language=language,
                generated=generated,
                most_tokens=self._most_tokens(label, passage),
                embedded_length=_embedded_length(item, passage, generated=generated),
            )
            entries.append(entry)
        return entries

    def room_for(self, title: str) -> int:
        """Return how many tokens to keep free for a title. Most get the same, so that a rename cuts nothing anew."""
        if len(title.encode()) <= _USUAL_TITLE_TOKENS or self._limit is None:
            return _USUAL_TITLE_TOKENS
        return max(len(self._limit.token_starts(title)), _USUAL_TITLE_TOKENS)

    def _most_tokens(self, label: str, passage: Passage) -> int:
        """Return a number of tokens that a passage does not exceed. No token is shorter than a byte."""
        size = len(embedded_text(label, passage.text).encode())
        if self._limit is None:
            return size
        return min(size, self._limit.most)


def _under_functions(commit: Item, passage: Passage) -> Passage:
    """Give a passage of a commit the names of the functions that the commit touched, and the first as its heading."""
    functions = commit.metadata.get("functions")
    if not isinstance(functions, list):
        return passage
    names = tuple(map(str, functions))
    location = replace(passage.location, heading=", ".join(names[:_FUNCTIONS_IN_A_HEADING]))
    return replace(passage, names=names, location=location)


def _embedded_length(item: Item, passage: Passage, *, generated: bool) -> int | None:
    """Say how much of a passage to embed, if not all. Files that rank low get less of that slow work."""
    if passage.location.field != "content":
        return None
    if item.kind == "commits":  # its last paragraph has names and paths, which keywords find
        return max(len(passage.text.partition(item.content.rpartition("\n\n")[2][:_START_OF_BYLINE])[0]), 1)
    role = roles.role_of_passage(item.path or "", item.content_type, passage.location.heading, generated=generated)
    if role not in _SHARES_EMBEDDED or len(passage.text) <= _LEAST_EMBEDDED:
        return None
    return max(int(_SHARES_EMBEDDED[role] * len(passage.text)), _LEAST_EMBEDDED)


def _languages(content_type: str, passages: list[Passage]) -> list[str]:
    """Tell the language of each passage of a text. One that seems English may just be short, so it gets the text's."""
    if language_of(content_type):
        return [ENGLISH] * len(passages)
    if content_type == formats.REFERENCE:  # which is in one language, and ends with its abstract
        longest = max((passage.text for passage in passages), key=len, default="")
        return [language_of_prose(longest[-_SAMPLE_OF_REFERENCE:])] * len(passages)
    of_text = language_of_prose("\n\n".join(passage.text for passage in passages))
    if len(passages) == 1:
        return [of_text]
    languages = []
    for passage in passages:
        own = language_of_prose(passage.text)
        languages.append(of_text if own == ENGLISH else own)
    return languages


def _with_terms(passage: Passage, language: str) -> CutPassage:
    usual_terms = terms.indexed(passage.text)
    if not stems.has_own_stems(language):
        return CutPassage(passage, usual_terms)
    own_stems = " ".join(stems.of_text(passage.text, language))
    return CutPassage(passage, usual_terms, language=language, own_stems=own_stems)


def fetch_tokenizer(store: Store, embedder: Embedder | None) -> None:
    """Get what an `Indexer` needs to cut by tokens, before a transaction. Inside one, do nothing."""
    if embedder and not store.db.writing:
        embedder.token_limit()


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
    is_numbered = item.kind in ("conversation", "commits")
    has_chosen_id = not (item.mirror or item.id.startswith(GENERATED_ID_PREFIX) or is_numbered)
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

"""A note as a draft: its text, its citations, and the works that they mean."""

import re
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property

from lorewell.core.errors import InputError, quote
from lorewell.core.types import MARKDOWN, Data, Filter, Item, State, fold
from lorewell.registry import Context
from lorewell.sources.readers.notes import properties
from lorewell.text import citation_syntax, front_matter
from lorewell.text.citation_syntax import Cite, CiteGroup
from lorewell.text.note_regions import NoteRegions, with_line_feeds
from lorewell.works import lookup
from lorewell.works.tag_keys import CITEKEY

_CROSS_REFERENCE = re.compile(r"(?:fig|tbl|eq|sec|lst|thm|lem|def)[:-]", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_MOST_KEYS = 200_000
_MOST_NEAR_KEYS = 3
_NEAR_ENOUGH = 0.7
_NEAR_ENOUGH_WHEN_BARE = 0.85


class Draft:
    """A Markdown note that may cite works."""

    def __init__(self, context: Context, id: str) -> None:
        self._store = context.store
        self.item = context.store.items.require(id)
        if self.item.content_type != MARKDOWN or self.item.state is State.STUB:
            raise InputError(f"{quote(id)} is not a Markdown note, so it has no citations. Name a note or a .md file.")
        text = with_line_feeds(self.item.content)
        front = front_matter.split(text)
        self._lines_before_body = text.count("\n") - front.body.count("\n")
        self.body = NoteRegions(front.body)
        self.fields: Data = {
            fold(name): value for name, value in properties.parse(front, context.settings).fields.items()
        }
        """Those of its front matter."""

        groups = citation_syntax.groups_in(self.body)
        self.uncited_keys = self._nocite_keys()
        """The works that `nocite` asks to have in the bibliography."""
        keys = [cite.key for group in groups for cite in group.cites] + self.uncited_keys
        self.works = lookup.by_keys(self._store, list(dict.fromkeys(keys)), self.item.project)
        """The record that each known key means."""
        self._main_keys = _first_spellings(keys, self.works)
        self.groups = [group for group in groups if self._is_citation(group)]

    def field(self, name: str) -> str:
        """Return a field of the front matter as text, which is empty if there is none."""
        value = self.fields.get(name)
        values = value if isinstance(value, list) else [value]
        names = [one.get("name") if isinstance(one, dict) else one for one in values]  # as Quarto gives authors
        return ", ".join(str(one) for one in names if one is not None).strip()

    def records(self, keys: list[str]) -> dict[str, Data]:
        """Return the CSL-JSON records of some keys, in order. Keys that differ only in case give one record."""
        main_keys = [self._main_keys[key] for key in keys if key in self.works]
        return {key: lookup.record_of(self.works[key]) or {"title": self.works[key].title} for key in main_keys}

    def with_main_keys(self, cites: tuple[Cite, ...]) -> tuple[Cite, ...]:
        """Give some cites the keys under which `records` has their works."""
        return tuple(replace(cite, key=self._main_keys.get(cite.key, cite.key)) for cite in cites)

    def line_at(self, offset: int) -> int:
        """Return the line of the whole note, counted from 1, at an offset in its body."""
        return self._lines_before_body + self.body.text.count("\n", 0, offset) + 1

    def near_keys(self, key: str) -> list[str]:
        """List the few known keys that are most like an unknown one, each as it must be written.

        A record that once had it gives its present key. Else those come first that go on from it with punctuation.
        """
        successor = self._present_key(key)
        if successor:
            return [citation_syntax.as_written(successor)]
        start = fold(key)
        longer = [known for known in self._known_keys if known.startswith(start) and known != start]
        cut_short = [known for known in longer if not known[len(start)].isalnum()]
        near = dict.fromkeys(cut_short + get_close_matches(start, self._known_keys, cutoff=_NEAR_ENOUGH))
        return [citation_syntax.as_written(self._known_keys[known]) for known in list(near)[:_MOST_NEAR_KEYS]]

    def _present_key(self, former_key: str) -> str | None:
        """Return the key of the record that had another until its library changed that."""
        id = self._store.former_ids.holder([f"@{former_key}", f"@{fold(self.item.project)}/{former_key}"])
        record = self._store.items.get(id) if id else None
        if record is None or record.state is not State.LIVE:
            return None
        return next(iter(record.values(CITEKEY)), None)

    @cached_property
    def _known_keys(self) -> dict[str, str]:
        """Map each citation key that the caller may see, in lower case, to its spelling."""
        return {fold(key): key for key in self._store.counts.values(CITEKEY, Filter(), _MOST_KEYS)}

    def _nocite_keys(self) -> list[str]:
        """List the keys under `nocite`. There, `@*` stands for every work of the note's project, or of none."""
        listed = self.field("nocite")
        keys = citation_syntax.keys_in(listed)
        if "@*" in listed:
            keys += self._store.counts.values(CITEKEY, Filter(project=self.item.project), _MOST_KEYS)
        return list(dict.fromkeys(keys))

    def _is_citation(self, group: CiteGroup) -> bool:
        """Tell a citation, even of an unknown key, from a mention of a person or a reference to a figure."""
        if any(cite.key in self.works for cite in group.cites):
            return True
        key = group.cites[0].key
        if _CROSS_REFERENCE.match(key):
            return False
        is_in_brackets = self.body.text[group.start] == "["
        if is_in_brackets or group.cites[0].locator or _YEAR.search(key):
            return True
        return bool(get_close_matches(fold(key), self._known_keys, cutoff=_NEAR_ENOUGH_WHEN_BARE))


def _first_spellings(keys: list[str], works: dict[str, Item]) -> dict[str, str]:
    """Map each known key to the first of `keys` that means the same record."""
    first_by_record: dict[str, str] = {}
    for key in keys:
        if key in works:
            first_by_record.setdefault(works[key].id, key)
    return {key: first_by_record[record.id] for key, record in works.items()}

"""Finding the item and the lines that a piece of evidence names, such as `auth.py::refresh` or `notes#Limits`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from lorewell.core.errors import InputError, NotFoundError, quote, some_of, suggest
from lorewell.core.types import Filter, Header, Item, State, fold
from lorewell.evidence import paged, quoted
from lorewell.evidence.marks import PageMark, texts_for
from lorewell.evidence.regions import ASSIGNED, CitableText, Region
from lorewell.index import terms
from lorewell.index.bm25 import KeywordScorer
from lorewell.index.entries import name_term
from lorewell.registry import naming
from lorewell.store import Store
from lorewell.store.citations import CitationForm
from lorewell.text import formats
from lorewell.works import lookup, pagination

_WITH_LINES = re.compile(r"(?P<source>.+?)(?::|#L)(?P<first>\d{1,9})(?:[-–]L?(?P<last>\d{1,9}))?")
_SYMBOL = re.compile(r"[^\W\d]\w*(?:(?:\.|::)[^\W\d]\w*)*")
_MOST_DEFINITIONS = 40
_MOST_PASSAGES_READ = 400
_MOST_NAMES_SUGGESTED = 200
_LONGEST_MESSAGE = 600
_FORMS = 'Write PATH::SYMBOL, PATH:10-20, ID#HEADING, PATH#page=2, ID#"a quotation", or a path or an id alone.'


@dataclass(frozen=True, kw_only=True)
class CitedPlace:
    """A region of an item's text, and the form in which it was cited."""

    source: CitableText
    region: Region
    form: CitationForm


class TargetFinder:
    """Resolves the evidence of one item, as seen from that item's project."""

    def __init__(self, store: Store, citing_item: Item) -> None:
        self._store = store
        self._item = citing_item
        self._sources: dict[str, CitableText] = {}
        self._named_file_ids: set[str] = set()

    def resolve(self, evidence: str, *, explicit: bool) -> CitedPlace:
        """Find the place that some evidence names, or raise an error that says why there is not exactly one.

        Unless it is `explicit`, it is a word in backticks, which can mean a file or a symbol but not just any item.
        """
        source = self._source_named(evidence, explicit)
        if source:
            return self._words_marked_by(source.item) or self._all_of(source)

        marked = PageMark.split(evidence) if explicit else None
        source = self._source_named(marked[0], explicit) if marked else None
        if marked and source:
            return self._at_mark(source.item, marked[1])

        lines = _WITH_LINES.fullmatch(evidence)
        source = self._source_named(lines["source"], explicit) if lines else None
        if lines and source:
            return _lines_of(source, lines)

        for mark in re.finditer("::|#", evidence):  # an id may have such marks itself, so each is tried
            source = self._source_named(evidence[: mark.start()], explicit)
            if source:
                return _only_region_named(evidence[mark.end() :], [source], evidence)

        name = evidence.removesuffix("()")
        if _SYMBOL.fullmatch(name):
            sources = self._sources_defining(name, explicit)
            if sources:
                return _only_region_named(name, sources, evidence)
        raise NotFoundError(
            f"The evidence {quote(evidence)} names nothing that is indexed. Add its file first. {_FORMS}"
        )

    def _at_mark(self, named: Item, mark: PageMark) -> CitedPlace:
        """Cite some pages or a quotation."""
        if named.parent_key:
            named = self._source(named.id.rpartition("@p")[0]).item
        sources = [pagination.with_printed_pages(self._store, text) for text in texts_for(self._store, named, mark)]
        if mark.words is not None:
            item, region = quoted.locate(sources, mark)
            return CitedPlace(source=CitableText(item), region=region, form="quotation")
        pages = mark.pages_in(sources[0])
        assert pages is not None
        return CitedPlace(source=CitableText(sources[0]), region=paged.region_of(sources[0], pages), form="pages")

    def _words_marked_by(self, highlight: Item) -> CitedPlace | None:
        """Cite a highlight as its words in its source. None for any other item, or if the source's text lacks them."""
        if highlight.content_type != formats.HIGHLIGHT:
            return None
        for citation in self._store.citations.of(highlight):
            source = self._store.items.with_key(citation.target_key or 0)
            if source and citation.form == "quotation" and not citation.trouble:
                item, region = quoted.locate([source], PageMark.read(citation.name))
                return CitedPlace(source=CitableText(item), region=region, form="quotation")
        return None

    def _all_of(self, source: CitableText) -> CitedPlace:
        """Cite a whole item. A part is cited as its lines in its item, because parts come and go."""
        if not source.item.parent_key:
            return CitedPlace(source=source, region=source.whole, form="whole")
        parent = self._source(source.item.id.rpartition("@p")[0])
        lines = source.item.metadata
        return CitedPlace(source=parent, region=Region(lines["start_line"] - 1, lines["end_line"]), form="lines")

    def _source_named(self, name: str, explicit: bool) -> CitableText | None:
        """Find the item that has this id, or else the one file that goes by this name."""
        item = self._store.items.headers([name]).get(name)
        if item and item.state is State.LIVE:
            if item.key == self._item.key:
                raise InputError("An item cannot be its own evidence. Cite another.")
            if explicit or item.kind == "code":
                return self._source(name)

        if explicit and name.startswith("@"):
            key = name.removeprefix("@")
            record = lookup.by_keys(self._store, [key], self._item.project).get(key)
            if record and record.key != self._item.key:
                return self._source(record.id)

        id = naming.only_file_named(self._store, name, self._item.project)
        file = self._store.items.headers([id]).get(id) if id else None
        if file is None or file.state is not State.LIVE or not self._in_nearest_project([file]):
            return None
        if file.key == self._item.key:
            raise InputError("An item cannot be its own evidence. Cite another.")
        self._named_file_ids.add(file.id)
        return self._source(file.id)

    def _sources_defining(self, name: str, explicit: bool) -> list[CitableText]:
        """List the code that defines a name. If the item has named some of those files, only they count."""
        term = name_term(name.replace("::", "."))
        passage_keys = self._store.keywords.postings([term])[term].keys.tolist()
        if len(passage_keys) > _MOST_DEFINITIONS:
            raise InputError(f"Many files define {quote(name)}. Write it as PATH::{name}.")
        if not passage_keys and (explicit or name.isupper()):
            passage_keys = self._passages_assigning(name)

        owners = self._store.passages.owners(passage_keys, Filter(kinds=("code",)))
        files = self._store.items.by_key({owner.key for owner in owners.values()})
        ids = [file.id for file in self._in_nearest_project(list(files.values()))]
        named_ids = [id for id in ids if id in self._named_file_ids]
        return [self._source(id) for id in named_ids or self._in_own_checkout(ids, files.values()) or ids]

    def _in_own_checkout(self, ids: list[str], files: Iterable[Header]) -> list[str]:
        """Keep the ids of the files that are in the checkout where the caller works."""
        current = self._store.view.current
        own_ids = {file.id for file in files if current and file.mirror and file.mirror.checkout == current.id}
        return [id for id in ids if id in own_ids]

    def _passages_assigning(self, name: str) -> list[int]:
        """Find the passages that assign a constant. The index does not mark those, so they are sought by its words."""
        words = terms.sequence(name)
        if not words:
            return []
        keywords = KeywordScorer(self._store, words)
        keys = keywords.with_phrase(" ".join(words), _MOST_PASSAGES_READ, None, thorough=False)
        passages = self._store.passages.load(keys)
        return [key for key, passage in passages.items() if name in ASSIGNED.findall(passage.text)]

    def _in_nearest_project(self, items: list[Header]) -> list[Header]:
        """Keep the items of the citing item's project. Failing those, keep all that are not in a different one."""
        same_project = [item for item in items if fold(item.project) == fold(self._item.project)]
        if same_project or not self._item.project:
            return same_project or items
        return [item for item in items if not item.project]

    def _source(self, id: str) -> CitableText:
        """Load an item's text, once."""
        if id not in self._sources:
            self._sources[id] = CitableText(self._store.items.require(id))
        return self._sources[id]


def _lines_of(source: CitableText, lines: re.Match[str]) -> CitedPlace:
    """Cite the lines that a match of `_WITH_LINES` gives, which count from 1."""
    first = int(lines["first"])
    last = int(lines["last"] or first)
    if not 0 < first <= last <= len(source.lines):
        raise InputError(f"{quote(lines['source'])} has lines 1 to {len(source.lines):,}. Cite some of those.")
    return CitedPlace(source=source, region=Region(start=first - 1, end=last), form="lines")


def _only_region_named(name: str, sources: list[CitableText], evidence: str) -> CitedPlace:
    """Find the one definition or section of this name in some texts. `evidence` is quoted in any error."""
    name = name.removesuffix("()").replace("::", ".")
    places = []
    for source in sources:
        for region in source.named(name):
            places.append(CitedPlace(source=source, region=region, form="name"))

    if not places:
        known_names = list(sources[0].regions)[:_MOST_NAMES_SUGGESTED]
        hint = suggest(name, known_names) if known_names else "Cite its lines instead."
        message = f"The evidence {quote(evidence)} is not in its source, as last indexed. {hint}"
        raise NotFoundError(message[:_LONGEST_MESSAGE])
    if len(places) > 1:
        choices = [f"{place.source.item.path or place.source.item.id}::{place.region.name}" for place in places]
        raise InputError(f"The evidence {quote(evidence)} may be {some_of(choices)}. Name one.")
    return places[0]

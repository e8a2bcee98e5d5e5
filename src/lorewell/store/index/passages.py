"""Passages: the pieces of items that the keyword and vector indexes point at."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from sqlalchemy import RowMapping, and_, bindparam, delete, false, func, select, update

from lorewell.core.types import Data, Filter, Header, Kind, Location, Passage
from lorewell.store.backends.expressions import among, listed
from lorewell.store.backends.numbering import insert_numbered
from lorewell.store.index.keywords import Keywords
from lorewell.store.index.languages import StemmedLanguages
from lorewell.store.index.postings import Terms
from lorewell.store.index.profiles import Profiles, TextProfile
from lorewell.store.index.vectors import Vectors, embedded_text
from lorewell.store.schema import files, items, passages, profiles, turns
from lorewell.store.scope import Query, Scope, Visibility
from lorewell.text import page_labels

_HASH_LENGTH = 32


@dataclass(frozen=True)
class IndexEntry:
    """A passage made ready for the indexes."""

    passage: Passage
    label: str
    """The title and headings, embedded along with the text."""
    terms: Terms
    variant: str = ""
    """Names the text that it was cut from, if that is not the item's own but another checkout's."""
    language: str = ""
    """The language other than English whose stems are among its terms."""
    generated: bool = False
    """Whether its text says that a program wrote it."""
    most_tokens: int = 0
    """It has no more tokens than this."""
    embedded_length: int | None = None
    """How many characters of its text are embedded, if not all."""

    @property
    def embedded(self) -> str:
        """The text from which its vector is made."""
        return embedded_text(self.label, self.passage.text, self.embedded_length)


class Owner(NamedTuple):
    """The item that a passage belongs to, with all that ranking needs to know of both."""

    key: int
    id: str
    kind: Kind
    created: str = ""
    speaker: str | None = None
    """None unless the item is a turn of a conversation."""
    updated: str = ""
    title: str = ""
    content_type: str = ""
    path: str = ""
    heading: str = ""
    """The passage's."""
    variant: str = ""
    """Names the text that the passage was cut from, which the three fields below describe."""
    size: int = 0
    """How many passages the text has. It is 0 while it waits to be indexed again."""
    length: int = 0
    """How many terms it has."""
    generated: bool = False


@dataclass
class _Replacement:
    """What it takes to go from an item's stored passages to its new ones."""

    removed_keys: list[int] = field(default_factory=list)
    kept_rows: list[Data] = field(default_factory=list)
    """The rows of passages whose text is stored already, each with that passage's key as `kept`."""
    kept_terms: dict[int, Terms] = field(default_factory=dict)
    new_rows: list[Data] = field(default_factory=list)
    new_terms: list[Terms] = field(default_factory=list)
    """In the order of `new_rows`."""
    keys: list[int | None] = field(default_factory=list)
    """For each entry, the key of the passage that it keeps, or None if it is new."""


_HASHES = select(passages.c.hash, passages.c.key).where(passages.c.item_key == bindparam("item"))
_BY_KEY = select(passages).join(items).where(among(passages.c.key, listed("keys")))
_METADATA = select(items.c.key, items.c.metadata).where(among(items.c.key, listed("keys")))
_MAIN_FILE = and_(files.c.item_key == items.c.key, files.c.main)
_PROFILE = and_(profiles.c.item_key == items.c.key, profiles.c.variant == passages.c.variant)
_OWNERS = (
    select(
        passages.c.key.label("passage_key"),
        passages.c.heading,
        passages.c.variant,
        items.c.key,
        items.c.id,
        items.c.kind,
        items.c.created,
        items.c.updated,
        items.c.title,
        items.c.content_type,
        turns.c.speaker,
        func.coalesce(files.c.path, "").label("path"),
        func.coalesce(profiles.c.size, 0).label("size"),
        func.coalesce(profiles.c.length, 0).label("length"),
        func.coalesce(profiles.c.is_generated, false()).label("generated"),
    )
    .select_from(passages.join(items).outerjoin(turns).outerjoin(files, _MAIN_FILE).outerjoin(profiles, _PROFILE))
    .where(among(passages.c.key, listed("keys")))
)
_OWNER_COLUMNS = _OWNERS.selected_columns.keys()
_LABELLED_TEXTS = select(passages.c.key, passages.c.label, passages.c.text, passages.c.embedded_length).where(
    among(passages.c.key, listed("keys"))
)


class Passages:
    """The passages of the items that the caller may see."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db
        self._keywords = Keywords(scope.db)
        self._vectors = Vectors(scope.db)
        self._profiles = Profiles(scope.db)
        self._languages = StemmedLanguages(scope.db)

    def replace(self, item: Header, entries: Sequence[IndexEntry]) -> list[int]:
        """Give an item these passages, keeping the vectors of the unchanged ones. Returns the new ones' keys."""
        connection = self._db.writer
        plan = self._plan_replacement(item, entries)
        if plan.removed_keys:
            self._keywords.remove(plan.removed_keys)
            self._vectors.remove(plan.removed_keys)
            connection.execute(delete(passages).where(among(passages.c.key, plan.removed_keys)))
        if plan.kept_rows:
            connection.execute(update(passages).where(passages.c.key == bindparam("kept")), plan.kept_rows)
            self._keywords.refresh(plan.kept_terms)
        new_keys = []
        if plan.new_rows:
            new_keys = insert_numbered(self._db, passages.c.key, plan.new_rows)
            self._keywords.add(dict(zip(new_keys, plan.new_terms, strict=True)))

        unused_keys = iter(new_keys)
        keys = [next(unused_keys) if key is None else key for key in plan.keys]
        self._profiles.remove(item.key)
        self._profiles.add({item.key: _profiles_of(entries, keys)})
        self._languages.add({entry.language for entry in entries if entry.language})
        return new_keys

    def add(self, entries_by_item: Mapping[int, Sequence[IndexEntry]]) -> dict[int, list[int]]:
        """Give their passages to items that have none, by their keys. Returns the keys of each item's passages."""
        all_entries: list[IndexEntry] = []
        rows = []
        for item_key, entries in entries_by_item.items():
            all_entries += entries
            rows += [_row(item_key, entry) for entry in entries]
        if not rows:
            return {}
        new_keys = insert_numbered(self._db, passages.c.key, rows)
        self._keywords.add({key: entry.terms for key, entry in zip(new_keys, all_entries, strict=True)})
        self._languages.add({entry.language for entry in all_entries if entry.language})

        unused_keys = iter(new_keys)
        keys_by_item = {}
        profiles_by_item = {}
        for item_key, entries in entries_by_item.items():
            keys_by_item[item_key] = list(islice(unused_keys, len(entries)))
            profiles_by_item[item_key] = _profiles_of(entries, keys_by_item[item_key])
        self._profiles.add(profiles_by_item)
        return keys_by_item

    def total(self) -> int:
        """Return how many passages the whole store holds."""
        return self._keywords.totals().passages

    def keys(self, where: Filter, limit: int) -> list[int]:
        """Return the keys of passages whose items pass a filter, in no particular order."""
        query = select(passages.c.key).join(items).where(self._scope.matching(where), self._scope.passage_in_view())
        query = query.limit(limit)
        with self._db.read() as connection:
            return list(connection.scalars(query).all())

    def within(self, where: Filter, limit: int) -> list[int] | None:
        """Return keys that include all which pass a filter, and perhaps others. None if that takes over `limit`."""
        if where.has_tags:
            keys = self._keys_by_tags(where, limit + 1)
            if len(keys) <= limit:
                return keys
            if not replace(
                where, tags=(), tag_choices=()
            ).selective:  # the other conditions would not bring the number down
                return None
        keys = self.keys(where, limit + 1)
        if len(keys) > limit:
            return None
        return keys

    def dated(self, since: str, until: str, where: Filter, limit: int) -> list[int]:
        """Return the keys of passages whose items pass a filter and are from the days `since` up to `until`.

        First come the files whose name starts with such a day, then the items changed then, then those made then.
        Each of the three is newest first, and cut to `limit`.
        """
        of_items = select(passages.c.key).join(items)
        of_files = select(passages.c.key).select_from(passages.join(items).join(files, _MAIN_FILE))
        keys: list[int] = []
        for query, day in ((of_files, files.c.name), (of_items, items.c.updated), (of_items, items.c.created)):
            in_period = query.where(day >= since, day < until).order_by(day.desc()).limit(limit)
            allowed = in_period.where(self._scope.matching(where, per_row=True), self._scope.passage_in_view())
            with self._db.read() as connection:
                keys += connection.scalars(allowed).all()
        return list(dict.fromkeys(keys))

    def owners(self, keys: Collection[int], where: Filter) -> dict[int, Owner]:
        """Map the key of each of these passages whose item passes a filter to that item."""
        query = self._scope.restrict(_owners_in_view(self._scope.checkouts), where)
        with self._db.read() as connection:
            rows = connection.execute(query, {"keys": keys}).all()
        owners = {}
        for row in rows:
            values = dict(zip(_OWNER_COLUMNS, row, strict=True))
            passage_key = values.pop("passage_key")
            owners[passage_key] = Owner(**values)
        return owners

    def embedded_texts(self, keys: Collection[int]) -> dict[int, str]:
        """Return, by key, the text that is embedded for each of these passages."""
        with self._db.read() as connection:
            rows = connection.execute(_LABELLED_TEXTS, {"keys": keys}).all()
        return {key: embedded_text(label, text, length) for key, label, text, length in rows}

    def load(self, keys: Collection[int]) -> dict[int, Passage]:
        """Return, by key, those of these passages that the caller may see."""
        with self._db.read() as connection:
            rows = connection.execute(self._scope.restrict(_BY_KEY), {"keys": keys}).mappings().all()
        labels = self.labels_of_pages({(row["item_key"], row["page"]) for row in rows if row["page"]})
        return {row["key"]: _passage_from(row, labels.get((row["item_key"], row["page"]))) for row in rows}

    def labels_of_pages(self, pages: Collection[tuple[int, int]]) -> dict[tuple[int, int], str | None]:
        """Return what is printed on some pages, each given as its item's key and its number."""
        if not pages:
            return {}
        with self._db.read() as connection:
            rows = connection.execute(self._scope.restrict(_METADATA), {"keys": {key for key, _ in pages}}).all()
        metadata = {row.key: row.metadata for row in rows}
        return {(key, page): page_labels.label_of(metadata.get(key, {}), page) for key, page in pages}

    def _plan_replacement(self, item: Header, entries: Sequence[IndexEntry]) -> _Replacement:
        """Pair each entry with a stored passage of the item that has the same hash, while one is left."""
        unpaired: dict[str, list[int]] = defaultdict(list)
        for hash, key in self._db.writer.execute(_HASHES, {"item": item.key}).all():
            unpaired[hash].append(key)

        plan = _Replacement()
        for entry in entries:
            row = _row(item.key, entry)
            same_text = unpaired.get(row["hash"])
            if same_text:
                key = same_text.pop(0)
                plan.kept_rows.append(row | {"kept": key})
                plan.kept_terms[key] = entry.terms
                plan.keys.append(key)
            else:
                plan.new_rows.append(row)
                plan.new_terms.append(entry.terms)
                plan.keys.append(None)
        for keys in unpaired.values():
            plan.removed_keys.extend(keys)
        return plan

    def _keys_by_tags(self, where: Filter, limit: int) -> list[int]:
        """Return the keys of passages whose items have a filter's tags. This reads only indexes, and no item's row."""
        has_tags = self._scope.tagged(passages.c.item_key, where, per_row=False)
        with self._db.read() as connection:
            return list(connection.scalars(select(passages.c.key).where(*has_tags).limit(limit)).all())


@lru_cache(64)
def _owners_in_view(checkouts: tuple[str, ...]) -> Query:
    """Build, once for each choice of checkouts, the query for the owners of the passages that are read in them."""
    return _OWNERS.where(Visibility(None, None, checkouts).passage_in_view())


def _profiles_of(entries: Sequence[IndexEntry], keys: Sequence[int]) -> list[TextProfile]:
    """Make a profile for each text that an item's entries were cut from, given the key of each entry's passage."""
    by_variant: dict[str, dict[int, IndexEntry]] = defaultdict(dict)
    for key, entry in zip(keys, entries, strict=True):
        by_variant[entry.variant][key] = entry

    made = []
    for variant, by_key in by_variant.items():
        own = by_key.values()
        profile = TextProfile(
            variant=variant,
            passage_keys=list(by_key),
            passage_texts=[entry.passage.text for entry in own],
            length=sum(entry.terms.length for entry in own),
            generated=any(entry.generated for entry in own),
            most_tokens=max(entry.most_tokens for entry in own),
        )
        made.append(profile)
    return made


def _passage_from(row: RowMapping, page_label: str | None) -> Passage:
    location = Location(
        start_line=row["start_line"],
        end_line=row["end_line"],
        heading=row["heading"],
        field=row["field"],
        page=row["page"],
        seconds=row["seconds"],
        page_label=page_label,
    )
    return Passage(text=row["text"], location=location, names=tuple(row["names"].split()))


def _row(item_key: int, entry: IndexEntry) -> Data:
    """Return an entry as a row of `passages`. Its hash is that of the text which is embedded."""
    passage = entry.passage
    location = passage.location
    return {
        "item_key": item_key,
        "variant": entry.variant,
        "start_line": location.start_line,
        "end_line": location.end_line,
        "heading": location.heading,
        "field": location.field,
        "page": location.page,
        "seconds": location.seconds,
        "hash": hashlib.sha256(entry.embedded.encode()).hexdigest()[:_HASH_LENGTH],
        "names": " ".join(passage.names),
        "embedded_length": entry.embedded_length,
        "label": entry.label,
        "text": passage.text,
    }

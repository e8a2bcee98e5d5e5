"""Working out what an export's references change: which records are edited, listed again, dropped and new."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from lorewell.bibliography.records import CUT_SHORT, LibraryReference
from lorewell.core.types import Item, State, fold
from lorewell.ingest.mass_removals import is_mass_removal
from lorewell.ingest.works import deleted_entries, same_record, titles
from lorewell.ingest.works.catalogue import UNSAVED, Catalogue
from lorewell.ingest.works.listings import WorkListing, digest_of, listings_of
from lorewell.ingest.works.papers import Paper
from lorewell.ingest.works.record_items import edges_to_exports, key_of
from lorewell.store import Store
from lorewell.store.papers import ListedRow
from lorewell.works.lookup import LISTINGS
from lorewell.works.tag_keys import LISTED_IN


class _EntryMatch(IntEnum):
    """How surely an entry is what has become of a former one, from not at all to certainly."""

    NONE = 0
    EDIT_OF_TITLE = 1
    EDIT_WITH_LIKE_TITLE = 2
    SAME_WORK = 3
    SAME_WORK_AND_KEY = 4
    WORD_FOR_WORD = 5


@dataclass(kw_only=True)
class PlannedEntry:
    """A reference that is new or has changed, and the record that it belongs to, if there is one yet."""

    listing: WorkListing
    record: Item | None = None
    earlier: WorkListing | None = None
    """What the same export said of that record before."""


@dataclass(frozen=True, kw_only=True)
class FormerEntry:
    """A record's listing that its export no longer has word for word."""

    record: Item
    listing: WorkListing
    paper: Paper


@dataclass(frozen=True, kw_only=True)
class ExportPlan:
    """What is to be done so that the records agree with an export."""

    unchanged_keys: list[int]
    entries: list[PlannedEntry]
    dropped: list[FormerEntry]
    held_back: int
    """How many records stay though the export no longer has them."""


def plan_for(store: Store, export: Item, references: Sequence[LibraryReference], *, may_hold_back: bool) -> ExportPlan:
    """Compare an export's references with the store. Of those that have not changed, only a hash is read."""
    by_digest = {digest_of(reference): reference for reference in references}
    rows = store.papers.listed_in(export, LISTED_IN, LISTINGS)
    unchanged_keys = []
    other_rows = []
    for row in rows:
        digest = _digest_in(row)
        if row.is_live and row.project == export.project and digest in by_digest:
            del by_digest[digest]
            unchanged_keys.append(row.key)
        elif row.is_live or references:
            other_rows.append(row)

    entries = [PlannedEntry(listing=WorkListing.of(reference, "", digest)) for digest, reference in by_digest.items()]
    left = _pair_with_former(entries, list(_former_entries(store, other_rows)), export.project)
    dropped = [former for former in left if former.record.state is State.LIVE]
    held_back = 0
    if may_hold_back and (export.metadata.get(CUT_SHORT) or is_mass_removal(len(dropped), len(references))):
        held_back = len(dropped)
        dropped = []
    entries = _without_deleted(entries, export)
    if entries:
        catalogue = Catalogue(store, export.project)
        _pair_with_others(entries, catalogue, {row.key for row in rows})
        _give_keys(entries, dropped, catalogue)
    return ExportPlan(unchanged_keys=unchanged_keys, entries=entries, dropped=dropped, held_back=held_back)


def _without_deleted(entries: list[PlannedEntry], export: Item) -> list[PlannedEntry]:
    """Leave out the entries that have no record because someone has deleted it."""
    deleted = deleted_entries.hashes_in(export)
    if not deleted:
        return entries
    return [entry for entry in entries if entry.record or deleted_entries.hash_of(entry.listing) not in deleted]


def _digest_in(row: ListedRow) -> str:
    """Return the hash of what the export said of a record when it was last read."""
    for data in row.listings:
        if data["holder"] == row.edge_id:
            return str(data["digest"])
    return ""


def _former_entries(store: Store, rows: Sequence[ListedRow]) -> Iterator[FormerEntry]:
    edge_ids = {row.key: row.edge_id for row in rows}
    for record in store.items.iter_by_key(edge_ids):
        for listing in listings_of(record):
            if listing.holder == edge_ids[record.key]:
                yield FormerEntry(record=record, listing=listing, paper=Paper.of_record(listing.csl))


def _pair_with_former(entries: list[PlannedEntry], formers: list[FormerEntry], project: str) -> list[FormerEntry]:
    """Give each entry the record that it was before an edit, and return the former entries that are left.

    The surest pairs are made first, so that two works which swap their keys each keep their own record.
    """
    if not formers:
        return []
    formers_by_mark = defaultdict(list)
    for former in formers:
        # A record that other exports have too cannot follow this one into another project.
        if former.record.project == project or len(edges_to_exports(former.record)) == 1:
            for mark in _marks(former.listing, former.paper):
                formers_by_mark[mark].append(former)

    pairs = []
    for entry in entries:
        paper = Paper.of_record(entry.listing.csl)
        candidates: dict[int, FormerEntry] = {}
        for mark in _marks(entry.listing, paper):
            candidates |= {former.record.key: former for former in formers_by_mark[mark]}
        pairs += [(_sureness(former, entry.listing, paper), entry, former) for former in candidates.values()]

    left = {former.record.key: former for former in formers}
    for sureness, entry, former in sorted(pairs, key=lambda pair: -pair[0]):
        if sureness is not _EntryMatch.NONE and entry.record is None and former.record.key in left:
            del left[former.record.key]
            entry.record = former.record
            entry.earlier = former.listing
    return list(left.values())


def _marks(listing: WorkListing, paper: Paper) -> list[str]:
    """List what an entry may have in common with its earlier self."""
    byline = f"{paper.first_surname} {paper.year}" if paper.surnames else ""
    marks = [listing.digest, fold(listing.given_key), paper.doi, paper.arxiv, titles.squeezed(paper.title), byline]
    return [mark for mark in marks if mark]


def _sureness(former: FormerEntry, listing: WorkListing, paper: Paper) -> _EntryMatch:
    """Rank how surely a listing is what has become of a former entry."""
    has_same_key = bool(listing.given_key) and fold(listing.given_key) == fold(former.listing.given_key)
    if listing.digest == former.listing.digest:
        return _EntryMatch.WORD_FOR_WORD
    if same_record.are_one(former.paper, paper):
        return _EntryMatch.SAME_WORK_AND_KEY if has_same_key else _EntryMatch.SAME_WORK
    if not same_record.may_be_edit(former.paper, paper, has_same_key=has_same_key):
        return _EntryMatch.NONE
    if titles.are_alike(former.paper.title, paper.title):
        return _EntryMatch.EDIT_WITH_LIKE_TITLE
    return _EntryMatch.EDIT_OF_TITLE


def _pair_with_others(entries: list[PlannedEntry], catalogue: Catalogue, own_keys: set[int]) -> None:
    """Give each new entry the record that another export, or a fetch, has made of its work."""
    for entry in entries:
        if entry.record is None:
            entry.record = catalogue.same_as(entry.listing, own_keys)
            if entry.record:
                own_keys.add(entry.record.key)


def _give_keys(entries: list[PlannedEntry], dropped: list[FormerEntry], catalogue: Catalogue) -> None:
    """Give each entry a key that no other work has. All the given keys are served before any is made up."""
    leaving = [(former.record, former.listing) for former in dropped]
    for entry in entries:
        if entry.record and entry.earlier and entry.earlier.given_key != entry.listing.given_key:
            leaving.append((entry.record, entry.earlier))
    for record, listing in leaving:
        if sum(other.key == listing.key for other in listings_of(record)) == 1:
            catalogue.release(listing.key, record.key)

    without_key = []
    for entry in entries:
        if catalogue.claim(entry.listing.given_key, entry.record.key if entry.record else UNSAVED):
            entry.listing = replace(entry.listing, key=entry.listing.given_key)
        else:
            without_key.append(entry)
    for entry in without_key:
        entry.listing = replace(entry.listing, key=other_key(entry.listing, entry.record, catalogue))


def other_key(listing: WorkListing, record: Item | None, catalogue: Catalogue) -> str:
    """Take a key for a listing that cannot have its own: the one that its record has, or else a new one."""
    if record is None:
        return catalogue.make_key(listing, UNSAVED)
    if catalogue.claim(key_of(record), record.key):
        return key_of(record)
    return catalogue.make_key(listing, record.key)

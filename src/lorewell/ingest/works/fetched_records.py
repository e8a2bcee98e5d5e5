"""Saving the references that no export is behind, such as those that were fetched by their DOIs."""

from collections.abc import Mapping
from dataclasses import replace

from lorewell.bibliography import identifiers
from lorewell.bibliography.records import LibraryReference
from lorewell.core.types import Item
from lorewell.ingest.works import record_items, same_record
from lorewell.ingest.works.arrivals import settle_arrivals
from lorewell.ingest.works.catalogue import Catalogue
from lorewell.ingest.works.export_plan import other_key
from lorewell.ingest.works.listings import FETCHED, WorkListing, digest_of
from lorewell.ingest.works.papers import Paper
from lorewell.ingest.works.record_writes import RecordWriter
from lorewell.registry import Context
from lorewell.write.tagging import project_for_write
from lorewell.write.writer import Status, Writer, status_of


class FetchedRecords:
    """Saves references as works, each with some tags. The project's records are read once for them all.

    Save several in one transaction, so that nobody takes a key meanwhile.
    """

    def __init__(self, context: Context, tags: Mapping[str, list[str]]) -> None:
        self._context = context
        self._tags = tags
        self._project = project_for_write(context, tags)
        self._catalogue: Catalogue | None = None
        self._saved_papers: list[Paper] = []
        self._warnings: list[str] = []

    def save(self, reference: LibraryReference) -> tuple[Item, Status]:
        """Save a reference, and return its record and what was done.

        If the project has that work already, its key stays, and so does each field that an export gave it.
        """
        holder = FETCHED + (identifiers.arxiv_of(reference.csl) or identifiers.doi_of(reference.csl) or "")
        listing = replace(WorkListing.of(reference, holder, digest_of(reference)), given_key="")
        paper = Paper.of_record(listing.csl)
        writer = Writer(self._context)
        with writer.transaction():
            catalogue = self._catalogue_for(paper)
            old = catalogue.same_as(listing, passed_over=[])
            listing = replace(listing, key=other_key(listing, old, catalogue))
            records = RecordWriter(self._context, writer, self._tags)
            if old is None:
                blank = Item(id="", kind="docs", project=self._project)
                [saved] = records.create([record_items.with_listings(blank, [listing], [])])
            else:
                [saved] = records.update([(old, record_items.with_listing(old, listing, None))])
        self._saved_papers.append(paper)
        self._warnings += writer.warnings
        return saved, status_of(old, saved)

    def settle(self) -> list[str]:
        """Join the saved records to their other versions, and return all warnings."""
        if not self._saved_papers:
            return []
        return self._warnings + settle_arrivals(self._context, paper_projects=[self._project])

    def _catalogue_for(self, paper: Paper) -> Catalogue:
        """Return the project's records. They are read again if a paper may be one that was saved since."""
        if self._catalogue is None or any(same_record.are_one(paper, saved) for saved in self._saved_papers):
            self._catalogue = Catalogue(self._context.store, self._project)
        return self._catalogue

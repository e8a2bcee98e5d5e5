"""Saving one reference that no export is behind, such as one that was fetched by its DOI."""

from collections.abc import Mapping
from dataclasses import replace

from lorewell.bibliography import identifiers
from lorewell.bibliography.records import LibraryReference
from lorewell.core.types import Item
from lorewell.ingest.works import record_items
from lorewell.ingest.works.arrivals import settle_arrivals
from lorewell.ingest.works.catalogue import Catalogue
from lorewell.ingest.works.export_plan import other_key
from lorewell.ingest.works.listings import FETCHED, WorkListing, digest_of
from lorewell.ingest.works.record_writes import RecordWriter
from lorewell.registry import Context
from lorewell.write.tagging import project_for_write
from lorewell.write.writer import Status, Writer, status_of


def save_reference(
    context: Context, reference: LibraryReference, tags: Mapping[str, list[str]]
) -> tuple[Item, Status, list[str]]:
    """Save a reference as a work, and return its record, what was done, and warnings.

    If the project has that work already, its key stays, and so does each field that an export gave it.
    """
    store = context.store
    project = project_for_write(context, tags)
    holder = FETCHED + (identifiers.arxiv_of(reference.csl) or identifiers.doi_of(reference.csl) or "")
    listing = replace(WorkListing.of(reference, holder, digest_of(reference)), given_key="")
    writer = Writer(context)
    with writer.transaction():
        catalogue = Catalogue(store, project)
        old = catalogue.same_as(listing, passed_over=[])
        listing = replace(listing, key=other_key(listing, old, catalogue))
        records = RecordWriter(context, writer, tags)
        if old is None:
            blank = Item(id="", kind="docs", project=project)
            [saved] = records.create([record_items.with_listings(blank, [listing], [])])
        else:
            [saved] = records.update([(old, record_items.with_listing(old, listing, None))])
    warnings = writer.warnings + settle_arrivals(context, paper_projects=[project])
    return store.items.with_key(saved.key) or saved, status_of(old, saved), warnings

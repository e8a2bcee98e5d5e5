"""Listings: what each export, or each fetch, says of a work. A record keeps them all in its metadata."""

import hashlib
import json
from dataclasses import dataclass, field, replace

from lorewell.bibliography.records import LibraryReference
from lorewell.core.types import Data, Item
from lorewell.works.lookup import LISTINGS, record_of

FETCHED = "fetched:"
"""How the holder starts of a listing that no export is behind."""

_DIGEST_LENGTH = 16
_LONGEST_KEY = 200


@dataclass(frozen=True, kw_only=True)
class WorkListing:
    """One source's entry for a work."""

    holder: str
    """The id of the record's edge to the export, which outlasts a move of that file."""
    digest: str
    given_key: str = ""
    """The citation key in the export, if it has one."""
    key: str = ""
    """The key that it has here. That is another if it had none, or if its own was taken."""
    csl: Data
    keywords: list[str] = field(default_factory=list)
    collections: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, reference: LibraryReference, holder: str, digest: str) -> "WorkListing":
        """Make the listing of a reference, as yet without a key here."""
        return cls(
            holder=holder,
            digest=digest,
            given_key=_usable_key(reference.csl.get("id")),
            csl=reference.csl,
            keywords=reference.keywords,
            collections=reference.collections,
            files=reference.files,
        )


def digest_of(reference: LibraryReference) -> str:
    """Return a hash that changes whenever anything in a reference does."""
    fields = [reference.csl, reference.keywords, reference.collections, reference.files]
    return hashlib.sha256(json.dumps(fields).encode()).hexdigest()[:_DIGEST_LENGTH]


def listings_of(record: Item) -> list[WorkListing]:
    """List a record's listings, the leading one first."""
    shared = {"csl": record_of(record) or {}}
    return [WorkListing(**(shared | data)) for data in record.metadata.get(LISTINGS, [])]


def as_metadata(listings: list[WorkListing]) -> list[Data]:
    """Return listings as they are stored. An only one goes without its fields, as they are the record's own."""
    if len(listings) == 1:
        listings = [replace(listings[0], csl={})]
    return [{name: value for name, value in vars(listing).items() if value} for listing in listings]


def _usable_key(id: object) -> str:
    """Return a reference's id as a citation key, or nothing if it cannot be one."""
    key = str(id or "").strip()
    if len(key) > _LONGEST_KEY or not key.isprintable():
        return ""
    return "_".join(key.split())

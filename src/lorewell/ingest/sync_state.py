"""What the steps of one run of indexing hand to each other."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from lorewell.core.types import Mirror
from lorewell.ingest.key_set import KeySet
from lorewell.ingest.report import IngestReport, SkippedSource
from lorewell.registry import Context
from lorewell.sources.document import Document
from lorewell.sources.folders import Found, Skip
from lorewell.sources.locations import printable


@dataclass(frozen=True, kw_only=True)
class FileUpdate:
    """A file whose item is to be saved."""

    file: Found
    mirror: Mirror
    document: Document | None = None
    """None when its text is stored already, and it is only to be tagged or enriched."""
    renamed_from: int | None = None
    """The key of the vanished file that it is."""


@dataclass(frozen=True, kw_only=True)
class Filing:
    """Who saves some files, and what they ask for."""

    context: Context
    tags: Mapping[str, list[str]]
    enrich: bool = False
    only_tags_new: bool = False
    """Whether files that have an item already keep their tags as they are."""


@dataclass
class Outcomes:
    """What one run has done with the files that it met."""

    report: IngestReport = field(default_factory=IngestReport)
    seen: dict[str, KeySet] = field(default_factory=lambda: defaultdict(KeySet))
    """By checkout, the items whose files were met there."""
    grown: set[str] = field(default_factory=set)
    """The checkouts that gave their source a new item."""
    unreadable_for_now: set[Path] = field(default_factory=set)
    """Files and folders whose items stay as they were."""
    unfit: set[Path] = field(default_factory=set)
    """Files that have turned into secrets or binaries."""
    passed_over: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    """By checkout and URI, the signatures of the files that were read and then skipped."""
    paths_by_notice: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def skip(self, skip: Skip, mirror: Mirror | None = None) -> None:
        """Report a skipped path, and note what that means for anything that was indexed from it."""
        self.report.skipped.append(SkippedSource(source=printable(skip.path), reason=skip.reason))
        if skip.temporary:
            self.unreadable_for_now.add(skip.path)
        elif skip.unfit:
            self.unfit.add(skip.path)
        if mirror:
            self.passed_over[mirror.checkout][mirror.uri] = mirror.signature

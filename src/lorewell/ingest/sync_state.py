"""What the steps of one run of indexing hand to each other."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lorewell.core.types import Header, Mirror
from lorewell.ingest.key_set import KeySet
from lorewell.ingest.report import AddReport, SkippedSource
from lorewell.registry import Context
from lorewell.sources.document import Document
from lorewell.sources.folders import Found, Skip
from lorewell.sources.locations import printable
from lorewell.store.files import Mirrored
from lorewell.text import formats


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
    is_unowned: bool = False
    """Whether it is not known who added the files, so that the context has every grant in their stead."""


class MetExport(NamedTuple):
    """A library's export that a run has met, changed or not."""

    path: Path
    filing: Filing


@dataclass
class Outcomes:
    """What one run has done with the files that it met."""

    report: AddReport = field(default_factory=AddReport)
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
    exports: dict[int, MetExport] = field(default_factory=dict)
    """By their items' keys."""
    paper_projects: set[str] = field(default_factory=set)
    """The projects in which there may be papers to join."""
    document_keys: list[int] = field(default_factory=list)
    """The documents that were saved and may be books, as notes and code are not."""

    def note_paper(self, item: Header | Mirrored, file: Found, filing: Filing) -> None:
        """Note a file if it is a PDF or a library's export, as more is to be done with those when the run ends."""
        if item.content_type in (formats.PDF, formats.LIBRARY):
            self.paper_projects.add(item.project)
        if item.content_type == formats.LIBRARY:
            self.exports[item.key] = MetExport(path=file.path, filing=filing)

    def include(self, later: "Outcomes") -> None:
        """Add what a later run has to report, and what it has left to do."""
        self.report.include(later.report)
        self.paper_projects |= later.paper_projects
        self.document_keys += later.document_keys
        for notice, paths in later.paths_by_notice.items():
            self.paths_by_notice[notice] += paths

    def skip(self, skip: Skip, mirror: Mirror | None = None) -> None:
        """Report a skipped path, and note what that means for anything that was indexed from it."""
        self.report.skipped.append(SkippedSource(source=printable(skip.path), reason=skip.reason))
        if skip.temporary:
            self.unreadable_for_now.add(skip.path)
        elif skip.unfit:
            self.unfit.add(skip.path)
        if mirror:
            self.passed_over[mirror.checkout][mirror.uri] = mirror.signature

"""The report of what indexing added, changed and skipped."""

from dataclasses import dataclass, field

from lorewell.write.writer import Status


@dataclass(frozen=True)
class SkippedSource:
    """A file, URL or record that was left out, and why."""

    source: str
    reason: str


@dataclass
class IngestReport:
    """How many items were added, updated, left as they were and removed, and what was skipped."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    skipped: list[SkippedSource] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def count(self, status: Status) -> None:
        """Count one item that was saved with this outcome."""
        if status == "created":
            self.added += 1
        elif status == "updated":
            self.updated += 1
        elif status == "unchanged":
            self.unchanged += 1

    def include(self, other: "IngestReport") -> None:
        """Add another report to this one. What both have skipped is named once."""
        self.added += other.added
        self.updated += other.updated
        self.unchanged += other.unchanged
        self.removed += other.removed
        known = set(self.skipped)
        self.skipped += [skipped for skipped in other.skipped if skipped not in known]
        self.warnings += other.warnings


@dataclass(kw_only=True)
class EntryCounts:
    """How many of the references, or of the highlights, that some files hold were added, updated and removed."""

    added: int = 0
    updated: int = 0
    removed: int = 0

    def include(self, other: "EntryCounts") -> None:
        """Add other counts to these."""
        self.added += other.added
        self.updated += other.updated
        self.removed += other.removed


@dataclass(kw_only=True)
class EntryReport:
    """What became of the entries of one source."""

    references: EntryCounts = field(default_factory=EntryCounts)
    highlights: EntryCounts = field(default_factory=EntryCounts)
    notices: list[str] = field(default_factory=list)
    """Clauses about the source, to warn of."""
    is_held_back: bool = False
    """Whether works that it no longer has were kept, so that the store is not in line with it yet."""


@dataclass
class AddReport(IngestReport):
    """What `add` did with files and pages, and with the commits, references and highlights that came with them."""

    commits: int = 0
    references: EntryCounts = field(default_factory=EntryCounts)
    highlights: EntryCounts = field(default_factory=EntryCounts)
    works: list[str] = field(default_factory=list)
    """The ids of the records that were looked up by a DOI or an arXiv id."""

    @classmethod
    def after(cls, files: IngestReport) -> "AddReport":
        """Start a report from that of the files."""
        report = cls()
        report.include(files)
        return report

    def include(self, other: IngestReport) -> None:
        """Add another report to this one."""
        super().include(other)
        if isinstance(other, AddReport):
            self.commits += other.commits
            self.works += other.works
            self.count_entries(references=other.references, highlights=other.highlights)

    def count_entries(self, *, references: EntryCounts, highlights: EntryCounts) -> None:
        """Count what became of some references and highlights."""
        self.references.include(references)
        self.highlights.include(highlights)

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


@dataclass
class AddReport(IngestReport):
    """The same for files and pages, with how many commits were taken in besides."""

    commits: int = 0
    works: list[str] = field(default_factory=list)
    """The ids of the records that were looked up by a DOI or an arXiv id."""

    @classmethod
    def after(cls, files: IngestReport) -> "AddReport":
        """Start a report from that of the files."""
        return cls(
            added=files.added,
            updated=files.updated,
            unchanged=files.unchanged,
            removed=files.removed,
            skipped=files.skipped,
            warnings=files.warnings,
        )

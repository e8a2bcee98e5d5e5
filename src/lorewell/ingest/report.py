"""The report of what indexing added, changed and skipped."""

from dataclasses import dataclass, field

from lorewell.write.writer import Status


@dataclass(frozen=True)
class SkippedSource:
    source: str
    reason: str


@dataclass
class IngestReport:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    skipped: list[SkippedSource] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def count(self, status: Status) -> None:
        self.added += status == "created"
        self.updated += status == "updated"
        self.unchanged += status == "unchanged"

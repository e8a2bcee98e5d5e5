"""One reference, whichever format it came in."""

from dataclasses import dataclass, field

from lorewell.core.types import Data


@dataclass(frozen=True, kw_only=True)
class Reference:
    """What a library says of one work."""

    csl: Data
    """The record as a CSL-JSON item. Its `id` is the citation key, or is absent if the library gives none."""
    keywords: list[str] = field(default_factory=list)
    collections: list[str] = field(default_factory=list)
    """Each with the collections around it, as in `Thesis/Methods`."""
    files: list[str] = field(default_factory=list)
    """The paths of its attachments as the library gives them: absolute, or relative to the export."""

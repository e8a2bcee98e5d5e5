"""Writing works out as BibTeX or CSL-JSON."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import Literal

from lorewell.core.errors import quote
from lorewell.core.types import Data, Item
from lorewell.works.csl_items import csl_item
from lorewell.works.lookup import record_of

ReferenceFormat = Literal["bibtex", "csl-json"]

_MOST_NAMED = 10


@dataclass(frozen=True, kw_only=True)
class ExportedWorks:
    """Works as the text of a file of references."""

    text: str
    format: ReferenceFormat
    count: int
    """How many references the text has."""
    warnings: list[str]


def export(works: Iterable[Item], format: ReferenceFormat) -> ExportedWorks:
    """Write works in their order, each under a key of its own, and warn of what had to be made up or left out."""
    from lorewell.bibliography import csl_json
    from lorewell.bibliography.bibtex import writing

    recorded = []
    made = []
    left_out = []
    items = []
    for work in works:
        csl = csl_item(work)
        if csl is None:
            left_out.append(quote(work.id))
            continue
        items.append(csl)
        if record_of(work):
            recorded.append(csl)
        else:
            made.append(csl)

    taken: set[str] = set()
    renamed = []
    for csl in recorded:  # first, so that a key in use is never lost to one that is made up
        key = csl["id"]
        _claim_key(csl, writing.usable_key(key) if format == "bibtex" else key, taken)
        if csl["id"] != key:
            renamed.append(f"{quote(key)} as {quote(csl['id'])}")
    for csl in made:
        _claim_key(csl, writing.usable_key(csl["id"]), taken)

    warnings = [
        *_warning("These keys were taken or not allowed, and were changed", renamed),
        *_warning("These have no record, so check what was taken from their files", [quote(csl["id"]) for csl in made]),
        *_warning("These were left out, as they have no record and too little is known of them", left_out),
    ]
    text = writing.write(items) if format == "bibtex" else csl_json.write(items)
    return ExportedWorks(text=text, format=format, count=len(items), warnings=warnings)


def _claim_key(csl: Data, key: str, taken: set[str]) -> None:
    """Give a record a key, with a number after it if it is taken. To BibTeX, case makes no difference."""
    if key.lower() in taken:
        key = next(f"{key}-{number}" for number in count(2) if f"{key}-{number}".lower() not in taken)
    taken.add(key.lower())
    csl["id"] = key


def _warning(opening: str, names: list[str]) -> list[str]:
    """Return a warning that lists some names, or none if there are none."""
    if not names:
        return []
    listed = ", ".join(names[:_MOST_NAMED])
    if len(names) > _MOST_NAMED:
        listed += f" and {len(names) - _MOST_NAMED:,} more"
    return [f"{opening}: {listed}."]

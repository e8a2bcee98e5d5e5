"""Writing works out as BibTeX or CSL-JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Literal

from lorewell.core.errors import quote, some_of
from lorewell.core.types import Data, Item
from lorewell.works.csl_items import csl_item
from lorewell.works.lookup import record_of, work_id
from lorewell.works.tag_keys import CITEKEY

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


def export(works: Sequence[Item], format: ReferenceFormat, *, passed_over: Sequence[Item] = ()) -> ExportedWorks:
    """Write works in their order, each under a key of its own, and warn of what was made up, changed or left out.

    `passed_over` are other records of the same works, which are not written.
    """
    from lorewell.bibliography import csl_json
    from lorewell.bibliography.bibtex import writing

    items = []
    made_up = []
    left_out = []
    renamed = []
    taken: set[str] = set()
    for work in works:
        csl = csl_item(work)
        if csl is None:
            left_out.append(quote(work.id))
            continue
        items.append(csl)
        if record_of(work) is None:
            made_up.append(csl)
            continue
        key = csl["id"]
        _claim_key(csl, writing.usable_key(key) if format == "bibtex" else key, taken)
        if csl["id"] != key:
            renamed.append(f"{quote(key)} as {quote(csl['id'])}")
    for csl in made_up:  # last, so that none takes a key that is in use
        _claim_key(csl, csl["id"], taken)

    made_up_keys = [quote(csl["id"]) for csl in made_up]
    warnings = [
        *_warning("These keys were taken or not allowed, and were changed", renamed),
        *_warning(
            "These keys are not in the export, which has their works under others", _other_keys(works, passed_over)
        ),
        *_warning("These have no record, so check what was taken from their files", made_up_keys),
        *_warning("These were left out, as they have no record and too little is known of them", left_out),
    ]
    text = writing.write(items) if format == "bibtex" else csl_json.write(items)
    return ExportedWorks(text=text, format=format, count=len(items), warnings=warnings)


def _other_keys(works: Sequence[Item], passed_over: Sequence[Item]) -> list[str]:
    """Name each key by which a work is also known, with the key under which it is written."""
    main_keys = {work.id: (record_of(work) or {}).get("id", "") for work in works}
    others = []
    for record in [*works, *passed_over]:
        main_key = main_keys.get(record.id) or main_keys.get(work_id(record), "")
        for key in record.values(CITEKEY):
            if main_key and key.casefold() != main_key.casefold():
                others.append(f"{quote(key)} is {quote(main_key)}")
    return others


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
    return [f"{opening}: {some_of(names, shown=_MOST_NAMED)}."]

"""Naming the work that an item is a version of, and choosing which of its versions to cite."""

from collections.abc import Collection
from dataclasses import dataclass

from lorewell.core.types import Header, State
from lorewell.store import Store
from lorewell.text import formats
from lorewell.text.plain_names import author_and_year
from lorewell.works.lookup import work_id
from lorewell.works.tag_keys import CITEKEY, SURNAME, VERSION_OF, YEAR


@dataclass(frozen=True, kw_only=True)
class CitedWork:
    """The work that a passage is from."""

    id: str
    key: str | None
    """Its citation key; None for a paper that has no record."""
    label: str
    """Such as `Smith et al. 2004`. A work without authors has its title in their place."""
    title: str

    @classmethod
    def of(cls, work: Header) -> "CitedWork":
        """Name the item that stands for a work."""
        name = work.title or work.path or work.id
        year = next(iter(work.values(YEAR)), None)
        return cls(
            id=work.id,
            key=next(iter(work.values(CITEKEY)), None),
            label=author_and_year(work.values(SURNAME) or [name], year),
            title=work.title,
        )


def may_be_of_work(item: Header) -> bool:
    """Say, without asking the store, whether an item may be a work's record, version or highlight."""
    return item.content_type in (formats.PDF, formats.REFERENCE, formats.HIGHLIGHT) or bool(item.values(VERSION_OF))


def works_of(store: Store, items: Collection[Header]) -> dict[str, CitedWork]:
    """Name the work of each of some items, by the item's id. One that has neither a key nor an author is left out."""
    others = store.items.headers({work_id(item) for item in items if item.values(VERSION_OF)})
    named = {}
    for item in items:
        work = others.get(work_id(item), item)
        if work.state is not State.LIVE:
            work = item
        if work.values(CITEKEY) or work.values(SURNAME):
            named[item.id] = CitedWork.of(work)
    return named

"""The repositories and folders that have been added, and saying where one now is."""

from dataclasses import dataclass
from typing import Annotated

from lorewell.checkouts import viewing
from lorewell.core.grants import Grant
from lorewell.ingest import relocating
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import PathText, about
from lorewell.sources.locations import path_of, printable
from lorewell.store.checkouts import Checkout


@dataclass(frozen=True, kw_only=True)
class SourcePlace:
    """One checkout of a source."""

    path: str
    machine: str
    here: bool
    """Whether it is on this machine now."""
    files: int
    synced: str
    resembles: str | None
    """The path of another source that this one may be."""


@dataclass(frozen=True, kw_only=True)
class KnownSource:
    """A repository or a folder, with the places where it has been added, oldest first."""

    name: str
    repository: bool
    checkouts: list[SourcePlace]


@dataclass(frozen=True, kw_only=True)
class KnownSources:
    """All the repositories and folders that files have been added from."""

    results: list[KnownSource]
    count: int


@operation(Effect.READ, needs=[Grant.INDEX_DOCS, Grant.INDEX_CODE])
def list_sources(context: Context) -> KnownSources:
    """List the repositories and folders that files have been added from, each with its checkouts."""
    context.caller.require_files()
    checkouts = context.store.checkouts.all()
    file_counts = context.store.files.count_by_checkout()
    visible = {checkout.id: checkout for checkout in checkouts if checkout.id in file_counts}
    sources = []
    for siblings in viewing.by_source(visible.values()).values():
        places = [_place(context, each, file_counts[each.id], visible.get(each.resembles)) for each in siblings]
        name = printable(path_of(siblings[0].root).name)
        sources.append(KnownSource(name=name, repository=any(each.marks for each in siblings), checkouts=places))
    return KnownSources(results=sources, count=len(sources))


@operation(Effect.WRITE, needs=[Grant.SYSTEM], slow=True, refreshes=False)
def relocate(
    context: Context,
    old: Annotated[PathText, about("Where the folder was added from.")],
    new: Annotated[PathText, about("Where it is now, or where another copy of it is.")],
) -> KnownSources:
    """Say where a source now is. Its files keep their items, and any that were added there twice are merged."""
    context.require_operator("say where a source is")
    relocating.relocate(context, old, new)
    return list_sources(context)


@operation(Effect.WRITE, needs=[Grant.SYSTEM], slow=True, refreshes=False)
def forget_checkout(
    context: Context,
    path: Annotated[PathText, about("As list_sources gives it.")],
    machine: Annotated[str | None, about("Its machine, if several have that path.")] = None,
) -> KnownSources:
    """Forget one checkout of a source that has others. What people added to its files stays."""
    context.require_operator("forget a checkout")
    relocating.forget(context, path, machine)
    return list_sources(context)


def _place(context: Context, checkout: Checkout, files: int, resembled: Checkout | None) -> SourcePlace:
    return SourcePlace(
        path=printable(path_of(checkout.root)),
        machine=checkout.machine,
        here=viewing.is_here(context, checkout),
        files=files,
        synced=checkout.synced,
        resembles=printable(path_of(resembled.root)) if resembled else None,
    )

"""What follows once documents have been saved or have gone: joining works, and giving highlights their books.

The modules that do it are imported late, so that adding notes and code does not wait for them.
"""

from collections.abc import Collection

from lorewell.registry import Context


def settle_arrivals(
    context: Context,
    *,
    paper_projects: Collection[str] = (),
    document_keys: Collection[int] = (),
    attached: Collection[tuple[int, int]] = (),
) -> list[str]:
    """Join the new papers of some projects, tie waiting highlights to what has arrived, and return any warnings.

    `document_keys` are those of the documents that were saved. `attached` pairs the keys of files and their records.
    """
    from lorewell.ingest.works.joining import Joiner

    if context.dry_run:
        return []
    joiner = Joiner(context)
    compared_keys = joiner.run(paper_projects, attached)
    _tie_highlights(context, {*compared_keys, *document_keys})
    return _warnings_of_offers(joiner.offered)


def settle_removals(context: Context) -> None:
    """Give a new head to each work whose head has gone."""
    from lorewell.ingest.works.joining import Joiner

    if not context.dry_run:
        Joiner(context).mend()


def _tie_highlights(context: Context, arrived_keys: Collection[int]) -> None:
    """Give the exported highlights that wait for their book to any of these items that is that book."""
    from lorewell.ingest.highlights.books import tie_waiting
    from lorewell.works import highlights

    store = context.store
    if arrived_keys and store.tags.values_from(highlights.BOOK, highlights.ORIGIN):
        tie_waiting(context, list(store.items.by_key(arrived_keys).values()))


def _warnings_of_offers(count: int) -> list[str]:
    if not count:
        return []
    pairs = "1 pair of items" if count == 1 else f"{count:,} pairs of items"
    return [f"{pairs} may be one work, and stayed apart. See which with `lorewell join`."]

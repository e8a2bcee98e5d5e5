"""What follows once documents have been saved or have gone: joining works, and giving highlights their books."""

from collections.abc import Collection

from lorewell.registry import Context


def settle_arrivals(
    context: Context,
    *,
    paper_projects: Collection[str] = (),
    document_keys: Collection[int] = (),
    attached: Collection[tuple[int, int]] = (),
) -> list[str]:
    """Join the new papers of some projects, mend works that lost their head, and return any warnings.

    `document_keys` are those of the documents that were saved. `attached` pairs the keys of files and their records.
    """
    from lorewell.ingest.highlights.books import tie_waiting
    from lorewell.ingest.works.joining import Joiner
    from lorewell.works import highlights

    if context.dry_run:
        return []
    store = context.store
    joiner = Joiner(context)
    compared_keys = joiner.run(paper_projects, attached)
    arrived_keys = {*compared_keys, *document_keys}
    if arrived_keys and store.tags.values_from(highlights.BOOK, highlights.ORIGIN):
        tie_waiting(context, list(store.items.by_key(arrived_keys).values()))
    if not joiner.offered:
        return []
    pairs = "1 pair of items" if joiner.offered == 1 else f"{joiner.offered:,} pairs of items"
    return [f"{pairs} may be one work, and stayed apart. See which with `lorewell join`."]

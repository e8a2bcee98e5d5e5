"""The numbers that are printed on a PDF's pages, which need not count from 1."""

from lorewell.core.types import Data

PAGE_LABELS = "page_labels"
"""The key in a PDF's metadata under which it has its labels, if it has any."""


def label_of(metadata: Data, page: int) -> str | None:
    """Return what is printed on a page; None if the PDF does not say."""
    labels: list[str] = metadata.get(PAGE_LABELS, [])
    if 0 < page <= len(labels):
        return labels[page - 1] or None
    return None


def pages_labelled(metadata: Data, label: str) -> list[int]:
    """List the pages, counted from 1, on which a label is printed."""
    labels: list[str] = metadata.get(PAGE_LABELS, [])
    return [page for page, printed in enumerate(labels, start=1) if printed.casefold() == label.casefold()]

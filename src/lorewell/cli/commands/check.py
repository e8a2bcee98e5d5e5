"""`lorewell check`: checking a note's citations."""


def check() -> None:
    """Check a note's citation keys and quotations."""

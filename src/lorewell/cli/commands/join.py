"""`lorewell join`: joining the versions of a work."""


def join() -> None:
    """Join items that are one work."""

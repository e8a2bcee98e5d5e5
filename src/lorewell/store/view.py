"""Where a caller stands: the checkout of each source through which they see its files."""

from dataclasses import dataclass
from pathlib import Path

from lorewell.store.checkouts import Checkout


@dataclass(frozen=True, kw_only=True)
class View:
    """One call's choice among the checkouts. `checkouts/viewing.py` makes it."""

    checkouts: tuple[Checkout, ...] = ()
    """All that the store has, oldest first."""
    chosen: tuple[str, ...] = ()
    """The ids of the caller's own, for the sources that have several. Other files are seen as they are stored."""
    here: frozenset[str] = frozenset()
    """The ids of those that are on this machine."""
    folder: Path | None = None
    """The caller's working directory. None for a caller over HTTP, and for background work."""
    current: Checkout | None = None
    """The one that the working directory is in."""
    remote: bool = False
    """Whether the caller is on another machine, whose files cannot be seen from here."""
    holds_in_writes: bool = False
    """Whether items come as these checkouts have them inside a write too. Such an item must never be saved."""
    warnings: tuple[str, ...] = ()
    """What the caller should know about how current the files are."""


NO_VIEW = View()
"""Shows every file as its main checkout has it."""

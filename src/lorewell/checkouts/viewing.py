"""Choosing the checkout of each source through which a caller sees its files."""

import os
import socket
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from lorewell.registry import Context
from lorewell.sources.locations import folder_uri, path_as_text
from lorewell.store.checkouts import Checkout
from lorewell.store.view import View


def view_from(context: Context, checkouts: Sequence[Checkout], folder: Path | None, *, remote: bool) -> View:
    """Make the view of a caller who works in a folder.

    They see the checkout that they are in. Of any other source they see the oldest checkout on this machine.
    """
    here = [checkout for checkout in checkouts if is_here(context, checkout)]
    around = enclosing(here, folder) if folder else []
    chosen = []
    for siblings in by_source(checkouts).values():
        if len(siblings) == 1:
            continue
        inside = [checkout for checkout in around if checkout in siblings]
        on_this_machine = [checkout for checkout in siblings if checkout in here]
        if inside:
            chosen.append(inside[0].id)
        elif on_this_machine and on_this_machine[0] != siblings[0]:
            chosen.append(on_this_machine[0].id)
    return View(
        checkouts=tuple(checkouts),
        chosen=tuple(chosen),
        here=frozenset(checkout.id for checkout in here),
        folder=folder,
        current=around[0] if around else None,
        remote=remote,
    )


def seen_here(view: View) -> dict[str, Checkout]:
    """Return, by id, the checkouts on this machine whose files a caller sees: one of each source at most."""
    seen = {}
    for siblings in by_source(view.checkouts).values():
        checkout = next((each for each in siblings if each.id in view.chosen), siblings[0])
        if checkout.id in view.here:
            seen[checkout.id] = checkout
    return seen


def need_settling(context: Context, checkouts: Iterable[Checkout]) -> bool:
    """Tell whether any of some checkouts has yet to be compared with the others, or with this machine's disk."""
    return any(not each.settled or (not each.is_examined and is_here(context, each)) for each in checkouts)


def machine_name(context: Context) -> str:
    """Return the name by which the store knows this machine."""
    return context.settings.machine or socket.gethostname()


def is_ours(context: Context, checkout: Checkout) -> bool:
    """Tell whether a checkout may be this machine's. All of a SQLite store's are, whichever machine made it."""
    return context.db.is_file or checkout.machine in ("", machine_name(context))


def is_here(context: Context, checkout: Checkout) -> bool:
    """Tell whether a checkout is on this machine now."""
    return is_ours(context, checkout) and os.path.isdir(path_as_text(checkout.root))  # noqa: PTH112 (it never raises)


def is_gone(context: Context, checkout: Checkout) -> bool:
    """Tell whether a checkout was on this machine, and is not now. One of an unknown machine may be elsewhere."""
    is_surely_ours = context.db.is_file or checkout.machine == machine_name(context)
    return is_surely_ours and not is_here(context, checkout)


def enclosing(checkouts: Iterable[Checkout], folder: Path) -> list[Checkout]:
    """List the checkouts that a folder is in or is the top of, the innermost first."""
    uri = folder_uri(folder)
    around = [checkout for checkout in checkouts if uri.startswith(checkout.root)]
    return sorted(around, key=lambda checkout: -len(checkout.root))


def by_source(checkouts: Iterable[Checkout]) -> dict[str, list[Checkout]]:
    """Group checkouts by their source, keeping their order."""
    grouped = defaultdict(list)
    for checkout in checkouts:
        grouped[checkout.source].append(checkout)
    return grouped


def siblings_of(checkout: Checkout, checkouts: Iterable[Checkout]) -> list[Checkout]:
    """List the other checkouts of one's source."""
    return [other for other in checkouts if other.source == checkout.source and other.id != checkout.id]

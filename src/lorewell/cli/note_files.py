"""Naming a note on the command line, so that a command works on its file as it is now."""

import os
from collections.abc import Iterator
from contextlib import chdir, contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

from lorewell.cli.session import Session
from lorewell.core.errors import NotFoundError, quote
from lorewell.core.settings import home_path


class NamedNote(NamedTuple):
    """A note that the user has named."""

    id: str
    file: Path | None
    """The file on this machine that it follows, if there is one."""


@contextmanager
def current_note(session: Session, typed: str) -> Iterator[NamedNote]:
    """Work in the folder of a note's file, since only the checkout that a caller works in is compared with the disk."""
    id = session.resolve_id(typed)
    file = _file_of(session, id, typed)
    with chdir(file.parent) if file else nullcontext():
        if file:
            session.warn_once(session.checkout_warnings("get"))
            id = session.context.item_id(str(file))
            if not session.context.store.items.headers([id]):
                raise NotFoundError(f"The file {quote(typed)} is not in the store. Add it with `lorewell add`.")
        yield NamedNote(id=id, file=file)


def _file_of(session: Session, id: str, typed: str) -> Path | None:
    from lorewell.sources.locations import path_of

    item = session.context.store.items.get(session.context.item_id(id))
    if item and (item.mirror is None or not item.mirror.uri.startswith("file:")):
        return None
    candidates = [home_path(typed)]
    if item and item.mirror:
        candidates.append(path_of(item.mirror.uri))
    return next((path.resolve() for path in candidates if os.path.isfile(path)), None)  # noqa: PTH113 (never raises)

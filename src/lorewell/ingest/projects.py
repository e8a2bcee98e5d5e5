"""The project that a folder belongs to: its git repository's name, qualified if another repository has that name."""

import hashlib
from pathlib import Path

from lorewell.core.git import Repository
from lorewell.core.types import fold, storable
from lorewell.sources.locations import path_of
from lorewell.store import Store


def project_at(store: Store, folder: Path) -> str | None:
    """Worktrees and clones of one remote are one project. The store remembers which repository took which name."""
    if (repository := Repository.at(folder)) is None:
        return None
    origin, place = storable(repository.origin), repository.folder.as_uri()
    identities = [origin, place] if origin else [place]
    known = store.repositories.all()
    if len(found := {known.get(identity) for identity in identities}) == 1 and None not in found:
        return found.pop()
    with store.transaction():
        known = store.repositories.all()
        remotes = [
            held for held, project in known.items() if project == known.get(place) and not held.startswith("file:")
        ]
        if origin and remotes and origin.rpartition("/")[2] not in (held.rpartition("/")[2] for held in remotes):
            del known[place]  # another repository has taken its place
        project = next(filter(None, map(known.get, identities)), None) or _new_name(repository, identities[0], known)
        for identity in identities:
            store.repositories.assign(identity, project)
    return project


def _new_name(repository: Repository, identity: str, known: dict[str, str]) -> str:
    name = " ".join(storable(repository.name).split())
    holders = [held for held, project in known.items() if fold(project) == fold(name)]
    # A repository without a remote that is no longer in its place has most likely been moved here.
    if all(held.startswith("file:") and not path_of(held).exists() for held in holders):
        return name
    return f"{name}-{hashlib.sha256(identity.encode()).hexdigest()[:6]}"

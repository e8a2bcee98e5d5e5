"""The project that a folder belongs to: its git repository's name, qualified if another repository has that name.

The store remembers which project each repository took, under two identities: its remote, and its folder's URI.
"""

import hashlib
from pathlib import Path

from lorewell.core.git import Repository
from lorewell.core.types import fold, storable
from lorewell.sources.locations import path_of
from lorewell.store import Store


def project_at(store: Store, folder: Path) -> str | None:
    """Return the project of the repository that a folder is in, or None if it is in none.

    Worktrees and clones of one remote are one project. A repository that is met for the first time is recorded.
    """
    repository = Repository.at(folder)
    if repository is None:
        return None
    remote = storable(repository.origin)
    place = repository.folder.as_uri()
    identities = [remote, place] if remote else [place]

    projects = store.repositories.all()
    if place in projects and projects.get(identities[0]) == projects[place]:
        return projects[place]
    with store.transaction():
        projects = store.repositories.all()
        if _has_replaced_another(remote, place, projects):
            del projects[place]
        recorded = projects.get(identities[0]) or projects.get(place)
        if not recorded and repository.cloned_from:
            recorded = projects.get(repository.cloned_from.as_uri())
        project = recorded or _new_name(repository, identities[0], projects)
        for identity in identities:
            store.repositories.assign(identity, project)
    return project


def project_or_folder(store: Store, folder: Path) -> str:
    """Return the project of the repository that a folder is in, or else one that is named for the folder's path.

    It is for what is captured from sessions, which every project would see if it had none.
    """
    nearest_present = next(place for place in (folder, *folder.parents) if place.is_dir())
    project = project_at(store, nearest_present)
    if project:
        return project
    name = " ".join(storable(folder.name).split())
    return f"{name}-{hashlib.sha256(folder.as_uri().encode()).hexdigest()[:6]}"


def _has_replaced_another(remote: str, place: str, projects: dict[str, str]) -> bool:
    """Tell whether the repository in a folder is not the one that was recorded there.

    That is so if the folder's project has remotes, and none of them ends in the same name as this one.
    """
    recorded_names = set()
    for identity, project in projects.items():
        if project == projects.get(place) and not identity.startswith("file:"):
            recorded_names.add(identity.rpartition("/")[2])
    if not remote or not recorded_names:
        return False
    return remote.rpartition("/")[2] not in recorded_names


def _new_name(repository: Repository, identity: str, projects: dict[str, str]) -> str:
    """Name a project after its repository, with a digest of its identity added if another repository has that name."""
    name = " ".join(storable(repository.name).split())
    holders = [holder for holder, project in projects.items() if fold(project) == fold(name)]
    # A repository without a remote that is no longer in its place has most likely been moved here.
    if all(holder.startswith("file:") and not path_of(holder).exists() for holder in holders):
        return name
    return f"{name}-{hashlib.sha256(identity.encode()).hexdigest()[:6]}"

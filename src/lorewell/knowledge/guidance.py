"""The guidance that a repository gives in files such as CLAUDE.md. Unlike a rule, it is offered and never enforced."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import quote_plus

from lorewell.core.types import Header, Item, fold
from lorewell.registry import Context, naming
from lorewell.search.filters import build_filter
from lorewell.sources.repositories import RepositoryTops
from lorewell.text import front_matter, guidance_files

# All that is left of a CLAUDE.md which only brings in AGENTS.md, or which is a link that git checked out as text.
_ONLY_POINTS_ELSEWHERE = re.compile(r"(?:#.*|@\S+|\S+\.md)?\s*")
_LONGEST_POINTER = 200


@dataclass(frozen=True, kw_only=True)
class Guidance:
    """One file of guidance."""

    id: str
    path: str
    """The file's place in its repository."""
    title: str
    text: str
    """Without its front matter."""
    paths: tuple[str, ...]
    """What it governs, as .gitignore patterns from the repository's top. Empty means everywhere."""

    def governs(self, path: str) -> bool:
        """Say whether it applies to a file, or to something in a folder, given from the repository's top."""
        if not self.paths:
            return True
        from pathspec import GitIgnoreSpec

        try:
            patterns = GitIgnoreSpec.from_lines(self.paths)
        except (ValueError, re.error):
            return False
        if patterns.match_file(path):
            return True
        if PurePosixPath(path).suffix:
            return False
        return any(pattern.lstrip("/").startswith(f"{path}/") for pattern in self.paths)


def in_force(context: Context) -> list[Guidance]:
    """List the guidance of the repository that the caller works in, as their checkout has it, in order of path."""
    guidance = by_source(context)
    return guidance.get(own_source(context, list(guidance)), [])


def by_source(context: Context) -> dict[str, list[Guidance]]:
    """List all the guidance in the caller's project, under the repository or folder that it is in."""
    where = build_filter(context, {guidance_files.GUIDANCE: ["true"]})
    sources = sources_of_checkouts(context)
    found = defaultdict(list)
    seen = set()
    for item in sorted(context.store.items.many(where), key=lambda item: item.path or ""):
        guidance = _read(item)
        if guidance is None:
            continue
        source = source_of(item, sources)
        # A team with several clients often keeps one text under several names.
        if (source, guidance.paths, guidance.text) not in seen:
            seen.add((source, guidance.paths, guidance.text))
            found[source].append(guidance)
    return dict(found)


def own_source(context: Context, with_guidance: list[str]) -> str:
    """Name the source that the caller works in, or "" if that is not known.

    A caller who is in no repository, such as one over HTTP, gets the only one of their project that has guidance.
    """
    view = context.view
    if view.current:
        return view.current.source
    if view.folder and RepositoryTops().of(view.folder):
        worktree = naming.unadded_worktree(context.store, view.folder)
        if worktree:
            return worktree[1].source
        with_guidance = [source for source in with_guidance if _is_upload_of_project(context, source)]
    return with_guidance[0] if len(with_guidance) == 1 else ""


def sources_of_checkouts(context: Context) -> dict[str, str]:
    """Map the id of each checkout to its source."""
    return {checkout.id: checkout.source for checkout in context.view.checkouts or context.store.checkouts.all()}


def source_of(file: Header, sources: dict[str, str]) -> str:
    """Name the source of a file's item. That of an uploaded folder is how its files' URIs start."""
    if file.mirror is None:
        return ""
    return sources.get(file.mirror.checkout) or file.mirror.uri.removesuffix(file.mirror.path)


def _is_upload_of_project(context: Context, source: str) -> bool:
    """Say whether a source was uploaded to the caller's project, as a repository is that the store cannot reach."""
    project = context.caller.project
    return project is not None and source.startswith(f"upload:{quote_plus(fold(project))}:")


def _read(item: Item) -> Guidance | None:
    """Read the guidance in a file's item. None if it is switched off, or has nothing of its own to say."""
    if not item.path or not guidance_files.is_guidance(item.path) or item.flag("active") is False:
        return None
    text = front_matter.split_fenced(item.content).body.strip()
    if len(text) <= _LONGEST_POINTER and all(map(_ONLY_POINTS_ELSEWHERE.fullmatch, text.splitlines())):
        return None
    paths = guidance_files.governed_paths(item.path, item.content)
    return Guidance(id=item.id, path=item.path, title=item.title, text=text, paths=paths)

"""Saving and finding the team's docs, each of which is an item at TEAM/FOLDER/filename in its project."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import PurePosixPath
from typing import Literal, TypeAlias
from urllib.parse import quote_plus

from lorewell.core.errors import InputError, NotFoundError, quote
from lorewell.core.grants import Access
from lorewell.core.types import KINDS, MARKDOWN, Filter, Header, Item, State, fold
from lorewell.knowledge.revisions import DocText, revises, shared_wording
from lorewell.registry import Context, naming
from lorewell.search.filters import build_filter
from lorewell.search.request import text_request
from lorewell.search.retrieval import retrieve
from lorewell.write.tagging import project_for_write, requested_tags, retag
from lorewell.write.writer import Writer

DocType: TypeAlias = Literal["api", "qa", "guide", "readme", "changelog", "architecture", "design"]

ID_PREFIX = "doc:"
_FOLDERS = {"guide": "guides", "readme": "", "changelog": ""}
"""The types of doc whose folder is not named as the type is."""
_CANDIDATES = 8
_CHARACTERS_SEARCHED = 1500
_LEAST_OVERLAP_SHOWN = 0.05
_MOST_SIMILAR_SHOWN = 3
_LONGEST_NAME = 200
_LONGEST_PROJECT_IN_ID = 400
_NOT_A_PLAIN_NAME = re.compile(r"[/\\:]|^[.~]|[\x00-\x1f\x7f]")
_LEAVES_THE_TREE = re.compile(r"^[/~]|^[A-Za-z]:|\\|(^|/)\.\.(/|$)")


@dataclass(frozen=True, kw_only=True)
class NewDoc:
    """A doc to save. Without a `project`, it goes to the caller's."""

    filename: str
    doc_type: DocType
    title: str
    content: str
    task_id: str | None
    project: str | None
    evidence: Sequence[str] | None


@dataclass(frozen=True, kw_only=True)
class Likeness:
    """A stored doc that resembles a new one."""

    path: str
    title: str
    overlap: float
    """The share of their wording that is the same."""


@dataclass(frozen=True, kw_only=True)
class Written:
    """Where a doc was saved, and the docs that resemble it."""

    status: Literal["created", "updated"]
    path: str
    id: str
    version: int
    matched: Likeness | None
    """The doc under another name that was updated instead."""
    similar: list[Likeness]
    warnings: list[str]


@dataclass(kw_only=True)
class _Comparison:
    """The stored docs that are near a new one, closest first, and the one of them that it revises, if any."""

    similar: list[Likeness] = field(default_factory=list)
    revised: Likeness | None = None


def save_doc(context: Context, doc: NewDoc, *, dedup: bool) -> Written:
    """Save a doc at its path. With `dedup`, a new text that revises a doc at another path updates that one instead."""
    store = context.store
    team = context.caller.team or context.settings.team
    tags = requested_tags(context, {"team": [team], "doc_type": [doc.doc_type]}, doc.project)
    project = project_for_write(context, tags)
    path = _new_path(team, doc.doc_type, doc.filename)
    id = _doc_id(project, path)

    writer = Writer(context)
    writer.prepare(doc.content, MARKDOWN)
    comparison = _Comparison()
    if not store.items.headers([id]):
        same_folder = Filter(prefix=_doc_id(project, ""), tags=(("team", team), ("doc_type", doc.doc_type)))
        text = DocText(title=doc.title, filename=PurePosixPath(path).name, content=doc.content)
        comparison = _compare(context, same_folder, text)

    matched = None
    with writer.transaction():
        old = store.items.get(id)
        if old is None and dedup and comparison.revised:
            old = store.items.get(_doc_id(project, comparison.revised.path))
            matched = comparison.revised if old else None
        item = replace(old or Item(id=id), kind="docs", project=project, state=State.LIVE)
        item = replace(item, title=doc.title, content=doc.content, link=path_of(item))
        item = retag(context, item, tags)
        if doc.task_id:
            item = retag(context, item, {"task": [doc.task_id]}, "add")
        saved = writer.save(old, item, Access.WRITE, evidence=doc.evidence)

    warnings = []
    if matched:
        warnings.append(
            f"This revises {matched.path}, which was updated; get {saved.id}@V{{1}} has its earlier text. "
            "If they are two docs, write that text back, and this one again with dedup false."
        )
    others = [similar for similar in comparison.similar if similar is not matched]
    return Written(
        status="updated" if old and old.state is State.LIVE else "created",
        path=path_of(saved),
        id=saved.id,
        version=saved.version,
        matched=matched,
        similar=others[:_MOST_SIMILAR_SHOWN],
        warnings=warnings + writer.warnings,
    )


def doc_at(context: Context, path: str, project: str | None) -> Item:
    """Find the doc at a path, or else the indexed file there. A project's own comes before a shared one."""
    path = path.removeprefix("./")
    if _LEAVES_THE_TREE.search(path):
        raise InputError(f"The path {quote(path)} leaves the docs tree. Give one as docs_list shows it.")
    items = context.store.items
    where = replace(build_filter(context, project=project), shared_kinds=("docs",))

    found = items.list(replace(where, prefix=ID_PREFIX, link=path), "updated", _CANDIDATES)
    if not found:
        file_ids = naming.files_named(context.store, path, project=None)
        if file_ids:
            found = items.list(replace(where, ids=tuple(file_ids), shared_kinds=KINDS), "updated", _CANDIDATES)
    if not found:
        raise _no_such_doc(context, where, path)

    in_a_project = [doc for doc in found if doc.project]
    if where.project and in_a_project:
        found = in_a_project
    projects = [doc.project for doc in found]
    if len(set(projects)) > 1:
        names = ", ".join(map(quote, projects))
        raise InputError(f"Several projects have a doc at {quote(path)}: {names}. Name one as project.")
    return items.require(found[0].id)


def path_of(item: Header) -> str:
    """Return a doc's path in the docs tree, or an indexed file's path in its folder."""
    if item.path:
        return item.path
    _project, _, path = item.id.removeprefix(ID_PREFIX).partition(":")
    return path


def _no_such_doc(context: Context, where: Filter, path: str) -> NotFoundError:
    """Build the error for a path that has no doc, with the nearest path that has one."""
    docs = context.store.items.list(replace(where, prefix=ID_PREFIX), "updated", context.settings.max_results)
    close_paths = get_close_matches(path, map(path_of, docs), n=1)
    advice = f"Did you mean {close_paths[0]!r}?" if close_paths else "See docs_list."
    return NotFoundError(f"There is no doc at {quote(path)}. {advice}")


def _compare(context: Context, where: Filter, new: DocText) -> _Comparison:
    """Compare a new doc with those that pass a filter. A search proposes candidates, and their wording decides."""
    query = f"{new.title}\n{new.content[:_CHARACTERS_SEARCHED]}".replace('"', " ")
    search = retrieve(context, text_request(context, where, query), _CANDIDATES, per_item=True, to_judge=True)
    hits = {hit.item.id: hit for hit in search.hits}
    if not hits:
        return _Comparison()
    texts = {}
    for item in context.store.items.many(replace(where, ids=tuple(hits))):
        texts[item.id] = DocText(title=item.title, filename=PurePosixPath(path_of(item)).name, content=item.content)
    overlaps = {id: shared_wording(new, old) for id, old in texts.items()}

    comparison = _Comparison()
    for id in sorted(texts, key=lambda id: -overlaps[id]):
        old = texts[id]
        likeness = Likeness(path=path_of(hits[id].item), title=old.title, overlap=round(overlaps[id], 2))
        others = [other for other in texts.values() if other is not old]
        if comparison.revised is None and revises(new, old, others):
            comparison.revised = likeness
            comparison.similar.append(likeness)
        elif likeness.overlap >= _LEAST_OVERLAP_SHOWN or hits[id].relevant:
            comparison.similar.append(likeness)
    return comparison


def _new_path(team: str, doc_type: DocType, filename: str) -> str:
    """Make the path TEAM/FOLDER/filename. A filename without a suffix gets `.md`."""
    filename = _plain_name(filename, "filename")
    if not PurePosixPath(filename).suffix[1:].isalpha():
        filename += ".md"
    team = _plain_name(team, "team")
    folder = _FOLDERS.get(doc_type, doc_type)
    return f"{team}/{folder}/{filename}" if folder else f"{team}/{filename}"


def _plain_name(name: str, what: str) -> str:
    """Check that a name can be one part of a path. `what` says in the error what it names."""
    if _NOT_A_PLAIN_NAME.search(name) or not 0 < len(name) <= _LONGEST_NAME:
        raise InputError(
            f"The {what} {quote(name)} would leave the docs tree. Give a plain name, without / or a leading dot."
        )
    return unicodedata.normalize("NFC", name)


def _doc_id(project: str, path: str) -> str:
    """Make the id `doc:PROJECT:PATH`."""
    escaped_project = quote_plus(fold(project))[:_LONGEST_PROJECT_IN_ID]
    return f"{ID_PREFIX}{escaped_project}:{path}"

"""The team's docs, each at TEAM/FOLDER/filename in its project."""

import re
import unicodedata
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import PurePosixPath
from typing import Annotated, Literal, TypeAlias
from urllib.parse import quote_plus

from pydantic import Field

from lorewell.core.errors import InputError, NotFoundError, quote
from lorewell.core.grants import Access, Grant
from lorewell.core.types import KINDS, MARKDOWN, Filter, Header, Item, State, fold
from lorewell.evidence.staleness import Evidence, stale_evidence
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Cites, Count, IntoProject, Limit, Line, Name, Project, Words, about
from lorewell.search.filters import build_filter
from lorewell.search.request import text_request
from lorewell.search.retrieval import retrieve
from lorewell.write.tagging import project_for_write, requested_tags, retag
from lorewell.write.writer import Writer

DocType: TypeAlias = Literal["api", "qa", "guide", "readme", "changelog", "architecture", "design"]
Task: TypeAlias = Annotated[Annotated[Line, Field(max_length=200)] | None, about("The task that it belongs to.")]

_PREFIX = "doc:"
_FOLDERS = {"guide": "guides", "readme": "", "changelog": ""}
_CANDIDATES = 8
_NEAR_MISS = 0.05


@dataclass(frozen=True)
class DocEntry:
    path: str
    id: str
    title: str
    doc_type: str | None
    project: str
    task_ids: list[str]
    version: int
    updated: str

    @classmethod
    def of(cls, item: Header) -> "DocEntry":
        doc_type, tasks = next(iter(item.values("doc_type")), None), item.values("task")
        return cls(_path(item), item.id, item.title, doc_type, item.project, tasks, item.version, item.updated)


@dataclass(frozen=True)
class FullDoc(DocEntry):
    content: str
    notes: str
    stale: list[Evidence]


@dataclass(frozen=True)
class DocList:
    results: list[DocEntry]
    count: int


@dataclass(frozen=True)
class Likeness:
    path: str
    title: str
    overlap: float
    """The share of their wording that is the same."""


@dataclass(frozen=True)
class Written:
    status: Literal["created", "updated"]
    path: str
    id: str
    version: int
    matched: Likeness | None
    """The doc under another name that was updated instead."""
    similar: list[Likeness]
    warnings: list[str]


@operation(Effect.WRITE, needs=[Grant.DOCS], slow=True)
def docs_write(
    context: Context,
    filename: Annotated[Name, about("Such as endpoints.md, without folders.")],
    doc_type: Annotated[DocType, about("Chooses its folder.")],
    title: Name,
    content: Annotated[Words, about("The whole doc, in Markdown.")],
    task_id: Task = None,
    dedup: Annotated[bool, about("With false, never update a doc that has another filename.")] = True,
    project: IntoProject = None,
    evidence: Cites = None,
) -> Written:
    """Write a doc. If it revises an existing one, under any filename, that one gets a new version instead."""
    team, store = context.caller.team or context.settings.team, context.store
    tags = requested_tags(context, {"team": [team], "doc_type": [doc_type]}, project)
    project = project_for_write(context, tags)
    filename = _part(filename, "filename")
    filename += "" if PurePosixPath(filename).suffix[1:].isalpha() else ".md"
    path = "/".join(filter(None, (_part(team, "team"), _FOLDERS.get(doc_type, doc_type), filename)))
    id, writer = _id(project, path), Writer(context)
    writer.prepare(content, MARKDOWN)
    where = Filter(prefix=_id(project, ""), tags=(("team", team), ("doc_type", doc_type)))
    revised, similar = (None, []) if store.items.headers([id]) else _compare(context, where, title, filename, content)
    matched = None
    with writer.transaction():
        old = store.items.get(id)
        if old is None and dedup and revised and (old := store.items.get(_id(project, revised.path))):
            matched = revised
        base = replace(old or Item(id=id), kind="docs", project=project, state=State.LIVE)
        new = retag(context, replace(base, title=title, content=content, link=_path(base)), tags)
        new = retag(context, new, {"task": [task_id]} if task_id else {}, "add")
        saved = writer.save(old, new, Access.WRITE, evidence=evidence)
    warnings = writer.warnings
    if matched:
        warnings = [
            f"This revises {matched.path}, which was updated; get {saved.id}@V{{1}} has its earlier text. "
            "If they are two docs, write that text back, and this one again with dedup false.",
            *warnings,
        ]
    status: Literal["created", "updated"] = "updated" if old and old.state is State.LIVE else "created"
    others = [near for near in similar if near is not matched][:3]
    return Written(status, _path(saved), saved.id, saved.version, matched, others, warnings)


@operation(Effect.READ)
def docs_list(
    context: Context,
    task_id: Task = None,
    doc_type: DocType | None = None,
    team: Line | None = None,
    project: Project | None = None,
    limit: Limit = 25,
    offset: Count = 0,
) -> DocList:
    """List the docs that docs_write has saved, newest first."""
    context.settings.enforce_page(limit)
    tags = {key: [value] for key, value in {"task": task_id, "doc_type": doc_type, "team": team}.items() if value}
    where = replace(build_filter(context, tags, project), prefix=_PREFIX)
    docs = [DocEntry.of(item) for item in context.store.items.list(where, "updated", limit, offset)]
    return DocList(docs, len(docs))


@operation(Effect.READ)
def docs_read(
    context: Context,
    path: Annotated[Name, about("Such as backend/api/endpoints.md, or an indexed file's path.")],
    project: Project | None = None,
) -> FullDoc:
    """Read a doc in full. This reads the knowledge base, never the disk."""
    path = path.removeprefix("./")
    if re.search(r"^[/~]|^[A-Za-z]:|\\|(^|/)\.\.(/|$)", path):
        raise InputError(f"The path {quote(path)} leaves the docs tree. Give one as docs_list shows it.")
    items, where = context.store.items, replace(build_filter(context, project=project), shared_kinds=("docs",))
    found = items.list(replace(where, prefix=_PREFIX, link=path), "updated", _CANDIDATES)
    if not found and (files := context.store.files.at_path(path)):
        found = items.list(replace(where, ids=tuple(files), shared_kinds=KINDS), "updated", _CANDIDATES)
    if where.project and any(doc.project for doc in found):  # the project's own, before a shared one
        found = [doc for doc in found if doc.project]
    if len({doc.project for doc in found}) > 1:
        projects = ", ".join(quote(doc.project) for doc in found)
        raise InputError(f"Several projects have a doc at {quote(path)}: {projects}. Name one as project.")
    if not found:
        docs = items.list(replace(where, prefix=_PREFIX), "updated", context.settings.max_results)
        close = get_close_matches(path, map(_path, docs), n=1)
        raise NotFoundError(
            f"There is no doc at {quote(path)}. " + (f"Did you mean {close[0]!r}?" if close else "See docs_list.")
        )
    item = items.require(found[0].id)
    items.touch(item)
    return FullDoc(
        **vars(DocEntry.of(item)),
        content=item.content,
        notes=item.notes,
        stale=stale_evidence(context.store, [item.key], whole=True)[item.key],
    )


def _compare(
    context: Context, where: Filter, title: str, filename: str, content: str
) -> tuple[Likeness | None, list[Likeness]]:
    """The doc that this one revises, if any, and all that are near it. Search proposes, and the wording decides."""
    from lorewell.knowledge.revisions import Text, revises, shared

    request = text_request(context, where, f"{title}\n{content[:1500]}".replace('"', " "))
    hits = {hit.item.id: hit for hit in retrieve(context, request, _CANDIDATES, per_item=True).hits}
    new = Text(title, filename, content)
    texts = {
        item.id: Text(item.title, PurePosixPath(_path(item)).name, item.content)
        for item in (context.store.items.many(replace(where, ids=tuple(hits))) if hits else ())
    }
    revised, near = None, []
    for id, old in sorted(texts.items(), key=lambda pair: -shared(new, pair[1])):
        likeness = Likeness(_path(hits[id].item), old.title, round(shared(new, old), 2))
        if revised is None and revises(new, old, [other for other in texts.values() if other is not old]):
            revised = likeness
        if likeness is revised or likeness.overlap >= _NEAR_MISS or hits[id].relevant:
            near.append(likeness)
    return revised, near


def _part(name: str, what: str) -> str:
    if re.search(r"[/\\:]|^[.~]|[\x00-\x1f\x7f]", name) or not 0 < len(name) <= 200:
        raise InputError(
            f"The {what} {quote(name)} would leave the docs tree. Give a plain name, without / or a leading dot."
        )
    return unicodedata.normalize("NFC", name)


def _id(project: str, path: str) -> str:
    return f"{_PREFIX}{quote_plus(fold(project))[:400]}:{path}"


def _path(item: Header) -> str:
    return item.path or item.id.removeprefix(_PREFIX).partition(":")[2]

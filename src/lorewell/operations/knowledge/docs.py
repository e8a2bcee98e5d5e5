"""The operations that write, list and read the team's docs."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from lorewell.core.grants import Grant
from lorewell.core.types import Header
from lorewell.evidence.staleness import Evidence, stale_evidence
from lorewell.knowledge import docs
from lorewell.knowledge.docs import DocType, NewDoc, Written
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Cites, Count, IntoProject, Limit, Line, Name, Project, Words, about
from lorewell.search.filters import build_filter

Task = Annotated[Annotated[Line, Field(max_length=200)] | None, about("The task that it belongs to.")]


@dataclass(frozen=True, kw_only=True)
class DocEntry:
    """A doc in a list."""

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
        """Show an item as a doc. An indexed file has no `doc_type`."""
        doc_types = item.values("doc_type")
        return cls(
            path=docs.path_of(item),
            id=item.id,
            title=item.title,
            doc_type=doc_types[0] if doc_types else None,
            project=item.project,
            task_ids=item.values("task"),
            version=item.version,
            updated=item.updated,
        )


@dataclass(frozen=True, kw_only=True)
class FullDoc(DocEntry):
    """A doc with its text."""

    content: str
    notes: str
    stale: list[Evidence]


@dataclass(frozen=True, kw_only=True)
class DocList:
    """A page of docs."""

    results: list[DocEntry]
    count: int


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
    doc = NewDoc(
        filename=filename,
        doc_type=doc_type,
        title=title,
        content=content,
        task_id=task_id,
        project=project,
        evidence=evidence,
    )
    return docs.save_doc(context, doc, dedup=dedup)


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
    conditions = {"task": task_id, "doc_type": doc_type, "team": team}
    tags = {key: [value] for key, value in conditions.items() if value}
    where = replace(build_filter(context, tags, project), prefix=docs.ID_PREFIX)
    entries = [DocEntry.of(item) for item in context.store.items.list(where, "updated", limit, offset)]
    return DocList(results=entries, count=len(entries))


@operation(Effect.READ)
def docs_read(
    context: Context,
    path: Annotated[Name, about("Such as backend/api/endpoints.md, or an indexed file's path.")],
    project: Project | None = None,
) -> FullDoc:
    """Read a doc in full. This reads the knowledge base, never the disk."""
    item = docs.doc_at(context, path, project)
    context.store.items.touch(item)
    entry = DocEntry.of(item)
    return FullDoc(
        path=entry.path,
        id=entry.id,
        title=entry.title,
        doc_type=entry.doc_type,
        project=entry.project,
        task_ids=entry.task_ids,
        version=entry.version,
        updated=entry.updated,
        content=item.content,
        notes=item.notes,
        stale=stale_evidence(context.store, [item.key], whole=True)[item.key],
    )

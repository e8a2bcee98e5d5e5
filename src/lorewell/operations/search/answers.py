"""The operations that answer a question, with citations."""

from dataclasses import replace
from typing import Annotated

from lorewell.core.types import Domain
from lorewell.recall import mentor
from lorewell.recall.answers import Answer, answer_from, relevant_passages
from lorewell.recall.mentor import Advice
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import (
    CodeLanguages,
    CollectionNames,
    FileTypes,
    Folders,
    Kinds,
    Limit,
    Paths,
    Project,
    SourceIds,
    TagFilters,
    Words,
    about,
)
from lorewell.search.filters import among_files, with_commits
from lorewell.search.request import text_request
from lorewell.search.retrieval import retrieve
from lorewell.search.sources import SourceChoice, chosen_filter, require_any
from lorewell.standards.rules.rule_search import with_rules


@operation(Effect.READ, slow=True)
def rag_query(
    context: Context,
    query: Annotated[Words, about("The question.")],
    top_k: Annotated[Limit, about("The most passages to answer from.")] = 5,
    project: Project | None = None,
    index_types: Kinds | None = None,
    paths: Paths | None = None,
    languages: CodeLanguages | None = None,
    file_types: FileTypes | None = None,
    ids: SourceIds | None = None,
    tags: TagFilters | None = None,
    folder: Folders | None = None,
    collection: CollectionNames | None = None,
) -> Answer:
    """Answer a question from the knowledge base, with citations. Without a language model, quote the best passages."""
    choice = SourceChoice(ids=ids, tags=tags, folder=folder, collection=collection)
    where = chosen_filter(context, choice, project)
    require_any(context, choice, where)
    where = replace(where, kinds=(*where.kinds, *(index_types or ())))
    where = among_files(context, where, paths, languages, file_types)
    request = text_request(context, with_commits(where), query)
    search = retrieve(context, request, top_k, per_item=False)
    passages = relevant_passages(search)
    if index_types and "standards" in index_types and not (where.asks_for_files or where.highly_selective):
        passages = with_rules(context, request, passages, project=project, limit=top_k)
    return answer_from(context, request, search, passages)


@operation(Effect.WRITE, slow=True, for_readers=True)
def ask_mentor(
    context: Context,
    question: Annotated[Words, about("The question.")],
    domain: Annotated[Domain | None, about("Bring in this domain's standards.")] = None,
    conversation_id: Annotated[str | None, about("From an earlier reply, to ask a follow-up.")] = None,
    project: Project | None = None,
) -> Advice:
    """Ask for guidance, with citations, in a conversation: a follow-up is understood in the light of earlier turns."""
    return mentor.ask(context, question, domain=domain, conversation_id=conversation_id, project=project)

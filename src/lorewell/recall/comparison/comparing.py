"""The steps of a comparison: choose the sources, read each, and have their stances judged."""

from dataclasses import replace

from lorewell.core.errors import SettingsError, counted
from lorewell.core.types import Filter
from lorewell.prompting import model_calls
from lorewell.providers.llm import HOW_TO_CONFIGURE
from lorewell.recall.comparison.findings import ComparedSource, SourceComparison
from lorewell.recall.comparison.holdings import chosen_sources
from lorewell.recall.comparison.reading import SourceReader, likeliest
from lorewell.recall.comparison.sentences import bearing_on
from lorewell.recall.comparison.stances import StanceJudge
from lorewell.registry import Context
from lorewell.search.query import Query
from lorewell.search.request import text_request
from lorewell.search.sources import SourceChoice
from lorewell.works.citing import CitedWork
from lorewell.works.highlights import letters

_BY_KEYWORD = "Only keywords were searched, so a silent source may answer in other words."


def compare(
    context: Context, question: str, choice: SourceChoice, *, project: str | None, passages: int, limit: int
) -> SourceComparison:
    """Find what each chosen source says on a question. Beyond `limit`, the least likely are listed as not read."""
    context.settings.enforce_page(limit)
    store = context.store
    sources = chosen_sources(context, choice, project)
    request = text_request(context, Filter(), question)
    chosen_keys = likeliest(store, request, sources, limit)
    to_read = [source for source in sources if source.work.key in chosen_keys]
    unread = [source for source in sources if source.work.key not in chosen_keys]
    listed_unread = unread[: context.settings.max_results - len(to_read)]
    headers = store.items.by_key([source.work.key for source in [*to_read, *listed_unread]])

    reader = SourceReader(context, request, passages)
    compared = []
    for done, source in enumerate(to_read):
        context.progress("Reading", done, len(to_read))
        compared.append(reader.read(source, CitedWork.of(headers[source.work.key])))
    compared += [_not_read(CitedWork.of(headers[source.work.key]), limit) for source in listed_unread]

    warnings = reader.warnings
    if request.prepared.vector is None and any(source.finding == "silent" for source in compared):
        warnings.append(_BY_KEYWORD)
    if unread:
        warnings.append(
            f"Only the likeliest {limit:,} of {counted(len(sources), 'source')} were read. Raise limit for more."
        )
    if len(listed_unread) < len(unread):
        warnings.append(f"Of the others, {len(unread) - len(listed_unread):,} are not listed.")
    return SourceComparison(
        question=question, sources=compared, total=len(sources), model=None, partial=bool(warnings), warnings=warnings
    )


def with_stances(context: Context, comparison: SourceComparison) -> SourceComparison:
    """Add the stance of each source that has passages, or say why not."""
    found = [source for source in comparison.sources if source.passages]
    if not found:
        return comparison
    try:
        model = model_calls.model_for(context)
    except SettingsError as error:
        return _with_warning(comparison, f"No stance was judged. {error}")
    if model is None:
        return _with_warning(comparison, f"No stance was judged, as no language model is set. {HOW_TO_CONFIGURE}")

    judge = StanceJudge(context, model, comparison.question)
    judged = {}
    for done, source in enumerate(found):
        context.progress("Judging", done, len(found))
        judged[source.id] = judge.judged(source)
    sources = [judged.get(source.id, source) for source in comparison.sources]
    comparison = replace(comparison, sources=sources, model=str(model))
    unjudged = sum(source.stance is None for source in judged.values())
    if not unjudged:
        return comparison
    warning = f"No stance is given for {unjudged:,} of {counted(len(found), 'source')} with passages. {judge.stopped}"
    return _with_warning(replace(comparison, partial=True), warning.strip())


def shortened(context: Context, comparison: SourceComparison) -> SourceComparison:
    """Cut each passage down to what bears on the question. It comes last, as a stance is judged on whole passages."""
    query = Query.parse(comparison.question, context.store.languages.names())
    sources = []
    for source in comparison.sources:
        passages = [replace(passage, text=bearing_on(query, passage.text)) for passage in source.passages]
        beyond_title = [passage for passage in passages if letters(passage.text) != letters(source.title)]
        sources.append(replace(source, passages=list(dict.fromkeys(beyond_title or passages))))
    return replace(comparison, sources=sources)


def _not_read(work: CitedWork, limit: int) -> ComparedSource:
    return ComparedSource(
        id=work.id,
        key=work.key,
        label=work.label,
        title=work.title,
        held=None,
        finding="not_read",
        remarks=[f"It was not read, because of the limit of {counted(limit, 'source')}."],
    )


def _with_warning(comparison: SourceComparison, warning: str) -> SourceComparison:
    return replace(comparison, warnings=[*comparison.warnings, warning])

"""Finding the part of a repository's guidance that bears on a task and its files. It is a section of a briefing."""

from collections import defaultdict
from pathlib import PurePath

from lorewell.core.types import Filter
from lorewell.index.terms import content_terms
from lorewell.knowledge import guidance
from lorewell.knowledge.guidance import Guidance
from lorewell.recall.gists import LONGEST_ENTRY
from lorewell.recall.relevance import BriefEntries, BriefEntry
from lorewell.registry import Context, naming
from lorewell.search import excerpts
from lorewell.search.request import text_request
from lorewell.search.retrieval import Hit, retrieve
from lorewell.text import front_matter, overlap, shortening

_PASSAGES = 20
_LEAST_SHARED_TERMS = 2
_SAME_SECTION = 0.7
"""A repository often has its CONTRIBUTING.md in two places, which have drifted apart a little."""
_NEAR_ENOUGH = 0.6


def relevant_guidance(context: Context, task: str, files: list[str], limit: int) -> BriefEntries:
    """List the guidance that is written for some files in particular, and then the other that bears on a task.

    Each file of guidance gives one entry: its section that fits the task best, or else its opening.
    """
    particular, general = _applicable(context, files)
    candidates = {each.id: each for each in particular + general}
    best_hits: dict[str, Hit] = {}
    warnings = []
    if candidates and task.strip():
        request = text_request(context, Filter(ids=tuple(candidates)), task)
        passages = min(_PASSAGES, context.settings.max_results)
        search = retrieve(context, request, passages, per_item=False, to_judge=True)
        warnings = search.warnings
        for hit in search.hits:
            if _bears_on_task(hit, task):
                best_hits.setdefault(hit.item.id, hit)

    ids = list(dict.fromkeys([*(each.id for each in particular), *best_hits]))
    entries: list[BriefEntry] = []
    for id in ids:
        entry = _entry(candidates[id], best_hits.get(id))
        is_copy = any(_says_the_same(entry, earlier) for earlier in entries)
        if not is_copy and len(entries) < limit:
            entries.append(entry)
    return BriefEntries(results=entries, count=len(entries), warnings=warnings)


def _applicable(context: Context, files: list[str]) -> tuple[list[Guidance], list[Guidance]]:
    """List the guidance that names some files, the most specific first, and the other that may apply to them."""
    by_source = guidance.by_source(context)
    if not by_source:
        return [], []
    own_source = guidance.own_source(context, list(by_source))
    if not files:
        return [], by_source.get(own_source, [])

    particular = []
    general = []
    for source, paths in _paths_by_source(context, files, own_source).items():
        for each in by_source.get(source, []):
            if not each.paths:
                general.append(each)
            elif any(each.governs(path) for path in paths):
                particular.append(each)
    particular.sort(key=lambda each: -max(pattern.strip("/").count("/") for pattern in each.paths))
    return particular, general


def _paths_by_source(context: Context, files: list[str], own_source: str) -> dict[str, list[str]]:
    """Say which source each of some files is in, and where. A file that is yet to be written is the caller's own."""
    store = context.store
    sources = guidance.sources_of_checkouts(context)
    paths = defaultdict(list)
    for file in files:
        file = file.replace("\\", "/").rstrip("/")
        is_placed = PurePath(file).is_absolute() or file.startswith(("file:", "./", "../", "~/"))
        places = naming.paths_in_sources(store, file)
        known = list(store.items.headers(naming.files_named(store, file, context.caller.project)).values())
        if len(known) == 1 and (is_placed or not places or guidance.source_of(known[0], sources) == own_source):
            paths[guidance.source_of(known[0], sources)].append(known[0].path or "")
        elif places:
            path, checkouts = places[0]
            paths[sources[checkouts[0]]].append(path.rstrip("/"))
        elif not is_placed or file.startswith("./"):
            paths[own_source].append(file.removeprefix("./"))
    return paths


def _bears_on_task(hit: Hit, task: str) -> bool:
    """Say whether a section bears on a task. Guidance speaks of everything, so one shared word is too little."""
    if hit.relevant:
        return True
    heading_terms = set(content_terms(hit.passage.location.heading.rpartition(" > ")[2]))
    if heading_terms and heading_terms <= set(content_terms(task)):
        return True
    if hit.match.similarity is None:
        return len(hit.terms) >= _LEAST_SHARED_TERMS
    return hit.match.similarity + hit.coverage / 2 >= _NEAR_ENOUGH


def _says_the_same(one: BriefEntry, other: BriefEntry) -> bool:
    return overlap.dice(overlap.word_pairs(one.text), overlap.word_pairs(other.text)) >= _SAME_SECTION


def _entry(file: Guidance, hit: Hit | None) -> BriefEntry:
    """Quote a file of guidance under its path and, if it has any, the paths that it governs."""
    title = file.path
    if file.paths:
        title += f" (for {', '.join(pattern.lstrip('/') for pattern in file.paths)})"
    if hit is None:
        text = shortening.shorten(file.text, LONGEST_ENTRY)
    else:
        section = front_matter.split_fenced(hit.passage.text).body.strip() or file.text
        text = excerpts.excerpt(section, hit.spellings or hit.terms, LONGEST_ENTRY)
    return BriefEntry(id=file.id, title=title, text=text, stale=[])

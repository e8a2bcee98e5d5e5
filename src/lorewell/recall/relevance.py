"""Finding the items and the rules that bear on a task and its files. They are the sections of a briefing."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from lorewell.core import builtin
from lorewell.core.types import STANDARD_PREFIX, Filter
from lorewell.evidence.out_of_sight import notices_for_hits
from lorewell.evidence.staleness import Evidence, stale_evidence
from lorewell.index.terms import content_terms
from lorewell.recall.gists import current_items, gist
from lorewell.registry import Context, naming
from lorewell.search.query import Query
from lorewell.search.request import keyword_request, text_request
from lorewell.search.retrieval import Hit, retrieve
from lorewell.standards.rules import rule_search, rulebook
from lorewell.standards.rules.records import Standard
from lorewell.text.languages import code_type, language_of

_MOST_FILE_NAMES = 20
_NEAR_ENOUGH = 0.55


@dataclass(frozen=True, kw_only=True)
class BriefEntry:
    """One point of a briefing."""

    id: str
    title: str
    text: str
    stale: list[Evidence]
    captured: bool = False
    """Whether it was taken from an agent's session, and nobody has kept it yet."""


@dataclass(frozen=True, kw_only=True)
class BriefEntries:
    """The points of one section of a briefing, most important first."""

    results: list[BriefEntry]
    count: int
    warnings: list[str]


def relevant_items(context: Context, where: Filter, task: str, files: list[str], limit: int) -> BriefEntries:
    """List the items that cite some files, then those that govern or name them, then those that bear on a task."""
    store = context.store
    paths = [plain_path(file) for file in files]
    file_keys: set[int] = set()
    for path in paths:
        file_keys.update(file.key for file in store.files.ending(path))
        file_keys.update(item.key for item in store.items.headers(naming.files_named(store, path, None)).values())
    ids = store.citations.citing(file_keys)
    if where.kinds == ("decisions",):
        ids += _decisions_governing(context, paths)
    ids += _items_naming(context, where, paths, limit)

    warnings = []
    if task.strip():
        task_terms = set(content_terms(task))
        search = retrieve(context, text_request(context, where, task), limit, per_item=True, to_judge=True)
        ids += [hit.item.id for hit in search.hits if _bears_on_task(hit, task_terms)]
        warnings = search.warnings

    items = sorted(current_items(store, where, ids), key=lambda item: item.is_captured)[:limit]
    stale = stale_evidence(store, [item.key for item in items])
    entries = [
        BriefEntry(id=item.id, title=item.title, text=gist(item), stale=stale[item.key], captured=item.is_captured)
        for item in items
    ]
    warnings = list(dict.fromkeys(warnings + notices_for_hits(store, items)))
    return BriefEntries(results=entries, count=len(entries), warnings=warnings)


def relevant_rules(context: Context, task: str, files: list[str], limit: int) -> BriefEntries:
    """List the standards for a task, among those that govern any of its files.

    First come the team's own rules that name those paths, then the rules that match the task, then the team's others.
    """
    paths = [plain_path(file) for file in files]
    rules = [rule for rule in rulebook.in_force(context) if not rule.is_decision]
    teams_rules = []
    if paths:
        rules = [rule for rule in rules if _governs_any(rule, paths)]
        teams_rules = [rule for rule in rules if rule.source not in builtin.items()]
        teams_rules.sort(key=lambda rule: rule.severity != "error")

    request = text_request(context, Filter(), task)
    ordered = [rule for rule in teams_rules if rule.paths]
    ordered += [scored.rule for scored in rule_search.ranked(request, rules)]
    ordered += teams_rules

    entries = []
    for rule in list(dict.fromkeys(ordered))[:limit]:
        title = f"{rule.title} ({rule.severity})"
        entries.append(
            BriefEntry(id=STANDARD_PREFIX + rule.id, title=title, text=rule.suggestion or rule.rationale, stale=[])
        )
    return BriefEntries(results=entries, count=len(entries), warnings=list(request.warnings))


def plain_path(path: str) -> str:
    """Spell a path as the index does: with forward slashes, and nothing before its first name or after its last."""
    return path.replace("\\", "/").removeprefix("./").rstrip("/")


def _decisions_governing(context: Context, paths: list[str]) -> list[str]:
    """List the ids of the decisions whose machine check applies to one of these paths."""
    return [rule.source for rule in rulebook.in_force(context) if rule.is_decision and _governs_any(rule, paths)]


def _governs_any(rule: Standard, paths: list[str]) -> bool:
    """Say whether a rule applies to one of some files, or to something in one of some folders."""
    from lorewell.standards.rules.scope import applies_to  # its patterns are slow to import

    for path in paths:
        content_type = code_type(path)
        if content_type or PurePosixPath(path).suffix:
            language = language_of(content_type or "") or "text"
            if applies_to(rule, path) and rule.covers(language):
                return True
        elif applies_to(rule, f"{path}/any") or any(pattern.startswith(f"{path}/") for pattern in rule.paths):
            return True
    return False


def _items_naming(context: Context, where: Filter, paths: list[str], limit: int) -> list[str]:
    """List the ids of the items whose text has the name of one of these files, up to `limit` for each name."""
    names = list(dict.fromkeys(PurePosixPath(path).name for path in paths))
    ids = []
    for name in names[:_MOST_FILE_NAMES]:
        request = keyword_request(where, Query.parse(f'"{name}"'))
        as_a_whole_name = re.compile(rf"(?<![\w.-]){re.escape(name)}\b")
        for hit in retrieve(context, request, limit, per_item=True, to_judge=True).hits:
            if as_a_whole_name.search(hit.passage.text):
                ids.append(hit.item.id)
    return ids


def _bears_on_task(hit: Hit, task_terms: set[str]) -> bool:
    """Say whether a hit bears on a task. A task says more than a query does, so less of it has to match."""
    if hit.relevant or len(hit.terms) > 2:
        return True
    title_terms = set(content_terms(hit.item.title))
    if title_terms and 2 * len(title_terms & task_terms) >= len(title_terms):
        return True
    return (hit.match.similarity or 0) + hit.coverage / 2 >= _NEAR_ENOUGH

"""What an agent should know before it starts. The flow `brief` gathers it, and it is cut to a budget here."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import PurePosixPath
from typing import Annotated

from pydantic import BeforeValidator, Field

from lorewell.core import builtin
from lorewell.core.errors import LorewellError
from lorewell.core.types import STANDARDS, Data, Filter, Item
from lorewell.evidence.staleness import Evidence, stale_evidence
from lorewell.index.terms import content_terms
from lorewell.knowledge.decisions import Decision
from lorewell.knowledge.solutions import Solution
from lorewell.operations.automation import flows
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Limit, Name, Project, Tags, Words, about, listed
from lorewell.search.filters import build_filter
from lorewell.search.query import Query
from lorewell.search.request import keyword_request, text_request
from lorewell.search.retrieval import Hit, retrieve
from lorewell.standards import rule_search, rulebook
from lorewell.standards.rules import Standard
from lorewell.text import shortening
from lorewell.text.languages import code_type, language_of

Files = Annotated[list[Name], BeforeValidator(listed), Field(max_length=200), about("The paths that it will touch.")]

_BYTES_A_TOKEN = 3  # prose has about four, and code and ids fewer
_WIDTHS = (600, 300, 150)
_NEAR, _MOST_NAMED = 0.55, 20


@dataclass(frozen=True)
class BriefEntry:
    id: str
    title: str
    text: str
    stale: list[Evidence]


@dataclass(frozen=True)
class BriefEntries:
    results: list[BriefEntry]
    count: int
    warnings: list[str]


@dataclass(frozen=True)
class Briefing:
    text: str
    tokens: int
    """An estimate, on the high side."""
    count: int
    omitted: int
    """How many more bear on the task, and did not fit."""
    warnings: list[str]


@operation(Effect.READ, slow=True)
def brief(
    context: Context,
    task: Annotated[Words, about("What you are about to do.")],
    files: Files | None = None,
    token_budget: Annotated[int, Field(ge=50, le=100_000), about("The most tokens of text.")] = 1500,
    project: Project | None = None,
) -> Briefing:
    """Before starting a task, get the decisions, standards, known errors and open commitments that bear on it."""
    context.settings.enforce("max_query_chars", len(task), "The task")
    default = context.caller.project if project is None else None if project == "*" else project
    reader = replace(context, caller=replace(context.caller, grants=frozenset(), project=default))
    ran = flows.run_flow(reader, "brief", params={"task": task, "files": files or [], "token_budget": token_budget})
    if ran.status == "error":
        raise LorewellError(ran.error)
    outputs = {name: output for name, output in ran.data.items() if isinstance(output, dict)}
    entries = list(_in_order(outputs))
    for width in _WIDTHS:  # shorter entries before fewer
        if len(kept := _fitting(entries, width, token_budget)) == len(entries):
            break
    lines = {name: [line for section, line in kept if section == name] for name in outputs}
    text = "".join(_heading(name) + "".join(own) for name, own in lines.items() if own).strip()
    text = text or ("Nothing fits the budget." if entries else "Nothing in the knowledge base bears on this task.")
    warnings = [*ran.warnings, *(each for output in outputs.values() for each in output.get("warnings") or ())]
    return Briefing(text, _tokens(text), len(kept), len(entries) - len(kept), list(dict.fromkeys(warnings)))


@operation(Effect.READ, slow=True)
def find_relevant(
    context: Context,
    task: Annotated[str, about("What is about to be done.")] = "",
    files: Files | None = None,
    tags: Tags | None = None,
    limit: Limit = 8,
) -> BriefEntries:
    """Find the items that cite or name some files, then those that bear on a task. A successor stands for its item."""
    store, where, paths = context.store, build_filter(context, tags), _paths(files)
    ids = store.citations.citing([file.key for path in paths for file in store.files.ending(path)])
    scoped = [rule for rule in rulebook.in_force(context) if rule.is_decision] if where.kinds == ("decisions",) else []
    ids += [rule.source for rule in scoped if any(_governs(rule, path) for path in paths)]
    for name in list(dict.fromkeys(PurePosixPath(path).name for path in paths))[:_MOST_NAMED]:
        hits = retrieve(context, keyword_request(where, Query.parse(f'"{name}"')), limit, per_item=True).hits
        ids += [hit.item.id for hit in hits if re.search(rf"(?<![\w.-]){re.escape(name)}\b", hit.passage.text)]
    warnings = []
    if task.strip():
        asked = set(content_terms(task))
        search = retrieve(context, text_request(context, where, task), limit, per_item=True)
        warnings = search.warnings
        ids += [hit.item.id for hit in search.hits if _bears(hit, asked)]
    items = _current(context, where, ids)[:limit]
    doubted = stale_evidence(store, [item.key for item in items])
    points = [BriefEntry(item.id, item.title, _gist(item), doubted[item.key]) for item in items]
    return BriefEntries(points, len(points), warnings)


@operation(Effect.READ, slow=True)
def find_rules(
    context: Context,
    task: Annotated[Words, about("What is about to be done.")],
    files: Files | None = None,
    limit: Limit = 8,
) -> BriefEntries:
    """Find the standards that bear on a task, and the team's own that govern its files."""
    paths = _paths(files)
    rules = [rule for rule in rulebook.in_force(context) if not rule.is_decision]
    rules = [rule for rule in rules if not paths or any(_governs(rule, path) for path in paths)]
    request = text_request(context, Filter(), task)
    own = [rule for rule in rules if paths and rule.source not in builtin.items()]
    own.sort(key=lambda rule: (not rule.paths, rule.severity != "error"))
    chosen = dict.fromkeys(
        [*(r for r in own if r.paths), *(rule for _, rule in rule_search.ranked(context, request, rules)), *own]
    )
    points = [
        BriefEntry(STANDARDS + rule.id, f"{rule.title} ({rule.severity})", rule.suggestion or rule.rationale, [])
        for rule in list(chosen)[:limit]
    ]
    return BriefEntries(points, len(points), list(request.warnings))


def _paths(files: list[str] | None) -> list[str]:
    return [path.replace("\\", "/").removeprefix("./").rstrip("/") for path in files or ()]


def _governs(rule: Standard, path: str) -> bool:
    from lorewell.standards.checker import applies_to

    if not (code_type(path) or PurePosixPath(path).suffix):  # a folder
        return applies_to(rule, f"{path}/any") or any(pattern.startswith(f"{path}/") for pattern in rule.paths)
    return applies_to(rule, path) and rule.covers(language_of(code_type(path) or "") or "text")


def _bears(hit: Hit, asked: set[str]) -> bool:
    """A task says more than a query does, so less of it has to match."""
    title = set(content_terms(hit.item.title))
    named = bool(title) and 2 * len(title & asked) >= len(title)
    return hit.relevant or named or len(hit.terms) > 2 or (hit.match.similarity or 0) + hit.coverage / 2 >= _NEAR


def _current(context: Context, where: Filter, ids: list[str]) -> list[Item]:
    """Those that pass the filter, in the same order, each replaced by what supersedes it."""
    store = context.store
    headers = store.items.headers(ids)
    heirs = store.edges.final_successors([item.key for item in headers.values()])
    wanted = [*dict.fromkeys(heirs.get(headers[id].key, (0, id))[1] for id in ids if id in headers)]
    found = {item.id: item for item in store.items.many(replace(where, ids=tuple(wanted)))} if wanted else {}
    return [found[id] for id in wanted if id in found]


def _gist(item: Item) -> str:
    if item.kind == "decisions":
        decision = Decision.of(item)
        why = f" Why: {decision.rationale.rstrip('.')}." * bool(decision.rationale)
        return f"{decision.decision.rstrip('.')}.{why}" + " Reviews enforce this." * bool(decision.check)
    if item.kind == "errors" and (solution := Solution.of(item)).status != "unknown":
        return f"{'Did not work' if solution.status == 'failed' else 'Fix'}: {solution.solution}"
    return shortening.opening(item.content, max(_WIDTHS))


def _in_order(outputs: Mapping[str, Data]) -> Iterator[tuple[str, Data]]:
    """The sections take turns, so that a small budget has the best of each. Stale entries come last."""
    sections = [
        [(name, hit) for hit in output["results"] if isinstance(hit, dict) and not hit.get("superseded_by")]
        for name, output in outputs.items()
        if isinstance(output.get("results"), list)
    ]
    unique: dict[str, tuple[str, Data]] = {}
    turns = zip_longest(*(sorted(section, key=_is_stale) for section in sections))
    for entry in (entry for row in turns for entry in row if entry):
        unique.setdefault(str(entry[1].get("id")), entry)
    yield from sorted(unique.values(), key=_is_stale)


def _is_stale(entry: tuple[str, Data]) -> bool:
    return bool(entry[1].get("stale"))


def _fitting(entries: list[tuple[str, Data]], width: int, budget: int) -> list[tuple[str, str]]:
    kept: list[tuple[str, str]] = []
    for section, hit in entries:
        text = next(
            (str(hit[name]) for name in ("text", "excerpt", "content", "solution", "summary") if hit.get(name)), ""
        )
        title = shortening.opening(str(hit.get("title") or ""), 120)
        said = ": ".join(filter(None, (title, shortening.shorten(" ".join(text.split()), width))))
        mark = "".join(f"STALE, as {each['evidence']} was {each['state']}. " for each in (hit.get("stale") or ())[:1])
        line = f"- {mark}{said} [{hit.get('id')}]\n"
        if (cost := _tokens(line + _heading(section) * all(section != name for name, _ in kept))) <= budget:
            kept, budget = [*kept, (section, line)], budget - cost
    return kept


def _heading(name: str) -> str:
    return f"\n## {name.replace('_', ' ').replace('-', ' ').capitalize()}\n"


def _tokens(text: str) -> int:
    return -(-len(text.encode()) // _BYTES_A_TOKEN)

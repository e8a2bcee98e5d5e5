"""Holding work to the team's standards."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Annotated, Literal

from lorewell.core.errors import InputError, quote, some_of, suggest
from lorewell.core.settings import MB
from lorewell.core.types import Domain, Filter, Kind
from lorewell.index import symbols
from lorewell.index.terms import content_terms
from lorewell.knowledge.decisions import Decision, with_successors
from lorewell.knowledge.solutions import Solution
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Line, Name, Project, Words, about
from lorewell.search.filters import build_filter
from lorewell.search.query import Query
from lorewell.search.request import keyword_request
from lorewell.search.retrieval import retrieve
from lorewell.standards import rulebook
from lorewell.standards.rules import ACTION_TYPES, TEXT, Finding, Severity, Standard, family
from lorewell.text import shortening
from lorewell.text.languages import code_type, language_named, language_of

Language = Annotated[Line | None, about("Such as python or typescript.")]

_COSTS = {"error": 25, "warning": 10, "info": 3}
_PASS_MARK = 70
_MOST_RELATED = 3
_STILL_USED = "FLOW-005"


@dataclass(frozen=True)
class RuleSummary:
    rule_id: str
    rule_title: str
    domain: Domain
    severity: Severity
    suggestion: str

    @classmethod
    def of(cls, rule: Standard) -> "RuleSummary":
        advice = rule.suggestion or shortening.opening(rule.rationale, 300)
        return cls(rule.id, rule.title, rule.domain, rule.severity, advice)


@dataclass(frozen=True)
class RuleDetails(RuleSummary):
    rationale: str
    languages: tuple[str, ...]
    action_types: tuple[str, ...]
    good: str | None
    bad: str | None
    machine_checked: bool
    source: str


@dataclass(frozen=True)
class RuleList:
    standards: list[RuleDetails]
    count: int


@dataclass(frozen=True)
class Validation:
    allowed: bool
    violations: list[Finding]
    warnings: list[Finding]
    relevant_standards: list[RuleSummary]
    method: Literal["llm", "heuristic"]
    notices: list[str]


@dataclass(frozen=True)
class Comment:
    severity: Severity
    line: int | None
    rule: str
    rule_title: str
    message: str
    suggestion: str
    found_by: Literal["check", "model"]


@dataclass(frozen=True)
class Review:
    score: int
    approved: bool
    comments: list[Comment]
    related_decisions: list[Decision]
    known_errors: list[Solution]
    method: Literal["llm", "heuristic"]
    notices: list[str]


@operation(Effect.READ)
def get_standards(
    context: Context,
    domain: Domain | None = None,
    language: Language = None,
    action_type: Annotated[Line | None, about("As for validate_action.")] = None,
    project: Project | None = None,
) -> RuleList:
    """List the team's rules, with their reasons and examples."""
    language, rules = language and language_named(language), rulebook.in_force(context, project)
    action_type = action_type and _action_type(action_type, rules)
    found = []
    for rule in rules:
        if (
            domain in (None, rule.domain)
            and rule.covers(language)
            and (not action_type or action_type in rule.action_types)
        ):
            good, bad = (
                next(
                    (
                        e.text.strip()
                        for e in examples
                        if not language or family(e.language) in (family(language), "", TEXT)
                    ),
                    None,
                )
                for examples in (rule.good, rule.bad)
            )
            about_it = rule.rationale, rule.languages, rule.action_types, good, bad, bool(rule.checks), rule.source
            found.append(RuleDetails(*vars(RuleSummary.of(rule)).values(), *about_it))  # type: ignore[call-arg]
    return RuleList(found, len(found))


@operation(Effect.READ, slow=True)
def validate_action(
    caller: Context,
    action_type: Annotated[Name, about(f"One of: {', '.join(ACTION_TYPES)}.")],
    context: Annotated[Words, about("The code, diff or plan.")],
    language: Language = None,
    project: Project | None = None,
    file_path: Annotated[Line, about("Where it goes. Left out, rules for any path apply.")] = "",
) -> Validation:
    """Before a risky change, check its code or plan against the standards. An error means that it is not allowed."""
    from lorewell.standards import checker, syntax

    work, rules = _work(caller, context), rulebook.in_force(caller, project)
    action_type, pieces = (
        _action_type(action_type, rules),
        list(syntax.pieces(work, language and language_named(language))),
    )
    rules = [rule for rule in rules if any(rule.covers(code.language) for code in pieces)]
    rules = [rule for rule in rules if not file_path or checker.applies_to(rule, file_path.replace("\\", "/"))]
    named = [rule for rule in rules if action_type in rule.action_types]
    general = [rule for rule in rules if not rule.action_types]
    decided = [rule for rule in general if rule.is_decision]
    what = f"The action is {action_type}. Its code or description:"
    verdict = checker.check(caller, work, what, pieces, rules, [*named, *general], [*named, *decided])
    broken = {finding.rule_id for finding in verdict.findings}
    topic = keyword_request(Filter(), Query.parse(action_type.replace("_", " ")))
    shown = [
        *named,
        *(rule for _, rule in rulebook.ranked(caller, topic, general)),
        *(rule for rule in rules if rule.id in broken),
    ]
    violations = [finding for finding in verdict.findings if finding.severity == "error"]
    warnings = [finding for finding in verdict.findings if finding.severity != "error"]
    briefs = list(dict.fromkeys(map(RuleSummary.of, shown)))
    return Validation(not violations, violations, warnings, briefs, verdict.method, verdict.notices)


@operation(Effect.READ, slow=True)
def review_code(
    context: Context,
    code: Annotated[str, about("A whole file, part of one, or a diff.")],
    file_path: Annotated[Line, about("Its path in the repository.")] = "",
    change_type: Annotated[
        Literal["add", "modify", "delete"], about("With delete, it looks for what still uses the code.")
    ] = "modify",
    previous: Annotated[str | None, about("With modify, the code as it was; only new findings count.")] = None,
    project: Project | None = None,
) -> Review:
    """Score code from 0 to 100 against the standards, and point to related decisions and known errors."""
    from lorewell.standards import checker, syntax

    work, path = _work(context, code), file_path.replace("\\", "/")
    if not work.strip():
        raise InputError("There is no code to review. Give it as code; for a deletion, the code that goes.")
    language = language_of(code_type(path, work) or "")
    previous, work = syntax.sides(work) or (previous and _work(context, previous), work)
    pieces, before = (
        [syntax.Code(text, language)] if path else list(syntax.pieces(text)) for text in (work, previous or "")
    )
    rules = [
        rule
        for rule in rulebook.in_force(context, project)
        if any(rule.covers(piece.language or "text") for piece in pieces)
        and (not path or checker.applies_to(rule, path))
    ]
    if change_type == "delete":
        still_used = [rule for rule in rules if rule.id == _STILL_USED]
        users = _users(context, project, work, path, language)
        verdict = checker.Verdict([Finding.of(rule, *use) for rule in still_used for use in users])
    else:
        what = f"The change is: {change_type} {path or 'some code'}. The code:"
        for_text = [rule for rule in rules if path and (rule.paths or rule.is_decision)]
        verdict = checker.check(context, work, what, pieces, rules, rules, for_text)
        if previous and change_type == "modify":
            earlier = checker.by_machine(context, before, rules, for_text)[0]
            verdict.findings = checker.new_since(verdict.findings, work, earlier, previous)
    comments = [
        Comment(
            found.severity, found.line, found.rule_id, found.rule_title, found.message, found.suggestion, found.found_by
        )
        for found in verdict.findings
    ]
    score = max(100 - sum(_COSTS[comment.severity] for comment in comments), 0)
    approved = score >= _PASS_MARK and all(comment.severity != "error" for comment in comments)
    decisions = with_successors(context.store, _related(context, project, "decisions", work, path))
    known = _related(context, project, "errors", work, path)
    met = context.store.items.many(Filter(ids=tuple(known))) if known else []
    errors = [each.in_brief() for each in Solution.all_of(context.store, met)]
    standing = [decision for decision in decisions if not decision.superseded_by]
    return Review(score, approved, comments, standing, errors, verdict.method, verdict.notices)


def _work(context: Context, text: str) -> str:
    context.settings.enforce("max_text_mb", len(text) / MB, "The code")
    return text.removeprefix("\ufeff").replace("\r\n", "\n")


def _action_type(text: str, rules: list[Standard]) -> str:
    known = {*ACTION_TYPES, *(name for rule in rules for name in rule.action_types)}
    if (name := re.sub(r"[ -]", "_", text.lower())) not in known:
        raise InputError(f"{quote(text)} is not an action type. {suggest(name, known)}")
    return name


def _related(context: Context, project: str | None, kind: Kind, code: str, path: str) -> list[str]:
    """Items that name the file, or whose title is mostly words of the code."""
    text, name = f"{path}\n{code[:50_000]}", PurePosixPath(path).name
    query, own = Query.like(f"{path} " * 10 + text, 120), set(content_terms(text))
    request = keyword_request(build_filter(context, project=project, kinds=[kind]), query)
    found = []
    for hit in retrieve(context, request, 20, per_item=True).hits:
        title = set(content_terms(hit.item.title))
        if (name and re.search(rf"(?<![\w.-]){re.escape(name)}\b", hit.passage.text)) or 2 * len(title & own) >= len(
            title
        ) > 0:
            found.append(hit.item.id)
    return found[:_MOST_RELATED]


def _users(context: Context, project: str | None, code: str, path: str, language: str | None) -> list[tuple[int, str]]:
    """For each outermost definition that only this file has, the indexed code that still names it."""
    where, found = build_filter(context, project=project, kinds=["code"]), []
    for symbol in symbols.outline(code, language or "")[:50]:
        search = retrieve(context, keyword_request(where, Query.parse(f'"{symbol.name}"')), 10, per_item=False)
        others = [
            hit
            for hit in search.hits
            if not (path and f"/{hit.item.id}".endswith(f"/{path}")) and hit.item.path != path
        ]
        users = [hit for hit in others if re.search(rf"\b{re.escape(symbol.name)}\b", hit.passage.text)]
        if users and not any(symbol.name in hit.passage.names for hit in others):
            places = some_of(list(dict.fromkeys(hit.item.path or hit.item.id for hit in users)))
            found.append((symbol.line + 1, f"{symbol.name} is still named in {places}, as last indexed"))
    return found

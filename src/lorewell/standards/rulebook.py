"""The standards in force: the starter set, the team's documents and decisions, and the owner's `.standard/ID`."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from lorewell.core import builtin
from lorewell.core.errors import quote
from lorewell.core.types import CHECK_HEADING, STANDARD_PREFIX, Item, fold
from lorewell.knowledge.decisions import Decision
from lorewell.registry import Context
from lorewell.search.filters import build_filter
from lorewell.standards.parsing import parse, with_body
from lorewell.standards.rules import TEXT, Standard
from lorewell.text import shortening

_DECISION_WIDTH = 400
_NO_CHECK = "It has no check. Put an ast-grep rule, such as `pattern: import requests`, in a ```check python fence."


def in_force(context: Context, project: str | None = None) -> list[Standard]:
    """List the rules that apply in a project, by id.

    Of two rules with one id, a team's beats the starter set's, a project's beats that, and the owner's beats all.
    An inactive `.standard/ID` switches that rule off, wherever it is written.
    """
    store = context.store
    where = build_filter(context, project=project, kinds=["standards"])
    documents = [item for item in store.items.many(where) if _is_active(item)]
    documents.sort(key=lambda item: (bool(item.project), item.key))

    starter_set = []
    owners = []
    switched_off = set()
    for item in store.items.system(STANDARD_PREFIX).values():
        if item.key:  # a built-in item has no row in the store
            owners.append(item)
        else:
            starter_set.append(item)
        if not _is_active(item):
            switched_off.add(item.id.removeprefix(STANDARD_PREFIX))

    rules = {}
    for item in starter_set + documents + owners + _enforced_decisions(context, project):
        for rule in rules_in(item):
            rules[rule.id] = rule
    return [rules[id] for id in sorted(rules) if id not in switched_off]


def rules_in(item: Item) -> tuple[Standard, ...]:
    """Read the rules of a decision, of a `.standard/ID` item, or of a document of standards."""
    if item.kind == "decisions":
        return (_rule_of(Decision.of(item)),)
    if item.id.startswith(STANDARD_PREFIX):
        return parse(item.content, item.id, item.id.removeprefix(STANDARD_PREFIX), single=True)
    if item.path:
        return parse(item.content, item.id, PurePosixPath(item.path).stem)
    return parse(item.content, item.id, item.title or item.id)


def faults(context: Context, item: Item) -> Iterator[str]:
    """Yield what is wrong with the rules in an item, each with the rule that it is about."""
    from lorewell.standards.linting import faults_of

    for rule in rules_in(item):
        if item.kind == "decisions":
            subject = "The decision cannot be enforced."
        else:
            subject = f"The rule {rule.id}, line {rule.line}:"
        for fault in faults_of(rule, context.settings):
            yield f"{subject} {fault}"


def overrides(item: Item) -> Iterator[str]:
    """Yield a warning for each rule in a document that takes the id of a starter rule.

    Two authors may well choose one id for different rules. A `.standard/ID` item means to, and gets no warning.
    """
    if item.hidden:
        return
    for rule in rules_in(item):
        starter = builtin.items().get(STANDARD_PREFIX + rule.id)
        if starter:
            yield f"Its rule {rule.id} replaces the starter rule {quote(starter.summary)}. To keep both, change its id."


def as_item(context: Context, id: str) -> Item | None:
    """Return a rule from one of the team's documents as it reads at `.standard/ID`, or None if there is none."""
    for rule in in_force(context):
        if STANDARD_PREFIX + rule.id == id:
            summary = shortening.opening(rule.gist)
            return Item(id=id, kind="standards", title=rule.title, summary=summary, content=rule.text, link=rule.source)
    return None


def _is_active(item: Item) -> bool:
    return item.flag("active") is not False


def _enforced_decisions(context: Context, project: str | None) -> list[Item]:
    """List the decisions that have a check and still stand in a project. Those read from files are not enforced.

    One project cannot end a shared decision for the others. So a successor counts only if it is shared itself, or
    is in the old decision's project, or in the project that is asked about.
    """
    store = context.store
    where = build_filter(context, project=project, kinds=["decisions"])
    decisions = [item for item in store.items.containing(CHECK_HEADING, where) if _is_active(item) and not item.mirror]
    successions = store.edges.successors([item.key for item in decisions])
    successor_keys = {old_key: new_key for old_key, (new_key, _) in successions.items()}
    successors = store.items.by_key(list(successor_keys.values()))

    standing = []
    for item in decisions:
        if item.key in successor_keys:
            successor = successors[successor_keys[item.key]]
            if fold(successor.project) in ("", fold(item.project), fold(where.project or "")):
                continue
        standing.append(item)
    return standing


def _rule_of(decision: Decision) -> Standard:
    """Turn a decision into a rule. Breaking it is an error unless its check says otherwise, and cites the decision."""
    title = shortening.opening(decision.decision, _DECISION_WIDTH).rstrip(".")
    blank = Standard(id=decision.id, title=title, source=decision.id, text=decision.check, severity="error")
    rule = with_body(blank, decision.check)
    if not rule.checks:
        rule = replace(rule, problems=(*rule.problems, _NO_CHECK))
    return replace(
        rule,
        rationale=decision.rationale,
        message=_message_citing(decision, rule),
        suggestion=rule.suggestion or "Follow the decision, or record one that supersedes it.",
        languages=rule.languages or _languages_of_checks(rule),
    )


def _message_citing(decision: Decision, rule: Standard) -> str:
    """Word a finding of a decision's rule: any message of the rule's own, then the decision and its reason."""
    sentences = []
    own_message = rule.message.rstrip(".")
    if own_message:
        sentences.append(own_message)
    sentences.append(f"This goes against the decision on {decision.topic or decision.id}: {rule.title}")
    why = shortening.opening(decision.rationale, _DECISION_WIDTH).rstrip(".")
    if why:
        sentences.append(f"Why: {why}")
    return ". ".join(sentences)


def _languages_of_checks(rule: Standard) -> tuple[str, ...]:
    """Return the languages that a rule's checks are for. With a check on text there are none, which means all."""
    languages = [check.language for check in rule.checks if check.language]
    if TEXT in languages:
        return ()
    return tuple(dict.fromkeys(languages))

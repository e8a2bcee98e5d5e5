"""The standards in force: the starter set, the team's documents and decisions, and the owner's `.standard/ID`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from lorewell.core import builtin
from lorewell.core.errors import quote
from lorewell.core.types import CHECK_HEADING, STANDARD_PREFIX, Item, Tag, fold
from lorewell.knowledge.decisions import Decision
from lorewell.registry import Context
from lorewell.search.filters import build_filter
from lorewell.standards.rules.parsing import parse, with_body
from lorewell.standards.rules.records import TEXT, Standard
from lorewell.text import shortening

ACTIVE = "active"
"""The tag which, if it is false, switches off all the rules of an item."""
RULES_OFF = "rules_off"
"""The tag of a document whose values are the ids of those of its rules that are switched off."""

_DECISION_WIDTH = 400
_NO_CHECK = "It has no check. Put an ast-grep rule, such as `pattern: import requests`, in a ```check python fence."


@dataclass(frozen=True, kw_only=True)
class RuleEntry:
    """A rule as one item defines it, and whether it is switched on."""

    rule: Standard
    item: Item
    is_on: bool
    is_withdrawn: bool = False
    """Whether all of its document is switched off. It then replaces no other rule of the same id."""


def in_force(context: Context, project: str | None = None) -> list[Standard]:
    """List the rules that apply in a project and are switched on, by id."""
    return [entry.rule for entry in prevailing(definitions(context, project)) if entry.is_on]


def definitions(context: Context, project: str | None = None) -> list[RuleEntry]:
    """List every definition of a rule that a project sees. Of two with one id, the later beats the earlier.

    A team's beats the starter set's, a project's beats that, and the owner's beats all.
    An inactive `.standard/ID` switches that rule off, wherever it is written.
    """
    store = context.store
    documents = store.items.many(build_filter(context, project=project, kinds=["standards"]))
    documents.sort(key=lambda item: (bool(item.project), item.key))

    starter_set = []
    owners = []
    off_everywhere = set()
    for item in store.items.system(STANDARD_PREFIX).values():
        if not item.key or builtin.follows_starter_rule(item):  # a built-in item has no row in the store
            starter_set.append(builtin.items()[item.id])
        else:
            owners.append(item)
        if not _is_active(item):
            off_everywhere.add(fold(item.id.removeprefix(STANDARD_PREFIX)))

    entries = []
    for item in starter_set + documents + owners + _decisions_with_checks(context, project):
        off_ids = off_everywhere | {fold(id) for id in item.values(RULES_OFF)}
        is_withdrawn = not _is_active(item) and not item.hidden and item.kind == "standards"
        for rule in rules_in(item):
            is_on = _is_active(item) and fold(rule.id) not in off_ids
            entries.append(RuleEntry(rule=rule, item=item, is_on=is_on, is_withdrawn=is_withdrawn))
    return entries


def prevailing(entries: Sequence[RuleEntry]) -> list[RuleEntry]:
    """Keep, of each rule's definitions, the one that counts. They come by id."""
    by_id = {}
    for entry in sorted(entries, key=lambda entry: not entry.is_withdrawn):
        by_id[entry.rule.id] = entry
    return [by_id[id] for id in sorted(by_id)]


def rules_in(item: Item) -> tuple[Standard, ...]:
    """Read the rules of a decision, of a `.standard/ID` item, or of a document of standards."""
    if item.kind == "decisions":
        return (_rule_of(Decision.of(item)),)
    if item.id.startswith(STANDARD_PREFIX):
        return parse(item.content, item.id, item.id.removeprefix(STANDARD_PREFIX), single=True)
    if item.path:
        return parse(item.content, item.id, PurePosixPath(item.path).stem)
    return parse(item.content, item.id, item.title or item.id)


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
    """Return the rule that counts at `.standard/ID`, with the tag `active` if it is off, or None if there is none."""
    entries = prevailing([entry for entry in definitions(context) if STANDARD_PREFIX + entry.rule.id == id])
    if not entries:
        return None
    rule = entries[0].rule
    item = context.store.items.effective(id)
    if item is None:
        summary = shortening.opening(rule.gist)
        item = Item(id=id, kind="standards", title=rule.title, summary=summary, content=rule.text, link=rule.source)
    if not entries[0].is_on and _is_active(item):
        others = [tag for tag in item.tags if tag.key != ACTIVE]
        item = replace(item, tags=(*others, Tag(key=ACTIVE, value="false")))
    return item


def _is_active(item: Item) -> bool:
    return item.flag(ACTIVE) is not False


def _decisions_with_checks(context: Context, project: str | None) -> list[Item]:
    """List the decisions that have a check and still stand in a project. Those read from files are not enforced.

    One project cannot end a shared decision for the others. So a successor counts only if it is shared itself, or
    is in the old decision's project, or in the project that is asked about.
    """
    store = context.store
    where = build_filter(context, project=project, kinds=["decisions"])
    decisions = [item for item in store.items.containing(CHECK_HEADING, where) if not item.mirror]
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
    if not rule.checks and not rule.plan_checks:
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

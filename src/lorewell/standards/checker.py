"""The one checker behind `validate_action` and `review_code`: machine checks first, then the language model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from pathspec import GitIgnoreSpec

from lorewell.core.errors import InputError, ProviderError, SettingsError, some_of
from lorewell.registry import Context
from lorewell.standards import checks
from lorewell.standards.model_review import review_by_model
from lorewell.standards.rules import SEVERITIES, TEXT, Finding, Snippet, Standard
from lorewell.standards.syntax import Code

UNCOVERED = "No machine check covers"
"""How the notice starts that names the rules which nothing has judged."""

_NOTABLE_UNPARSED_SHARE = 0.2
_MOST_UNCOVERED_NAMED = 12
_ABSOLUTE_PATH = re.compile(r"/|[A-Za-z]:")
_ALLOW_COMMENT = re.compile(r"(?:#|//|--|/\*)\s*lorewell: *allow (?P<ids>[\w/:, -]+)")
_ID_SEPARATOR = re.compile(r":?(?:[, ]+|$)")


@dataclass(kw_only=True)
class Verdict:
    """The outcome of checking some work."""

    findings: list[Finding] = field(default_factory=list)
    method: Literal["llm", "heuristic"] = "heuristic"
    notices: list[str] = field(default_factory=list)
    """What was not checked, and why."""


@dataclass(frozen=True, kw_only=True)
class MachineResult:
    """The outcome of the machine checks alone."""

    findings: list[Finding]
    judged_ids: set[str]
    """The ids of the rules that had a check for this work."""


def applies_to(rule: Standard, path: str) -> bool:
    """Say whether a file's path matches a rule's patterns. A rule without any applies to every file.

    Where the repository starts in an absolute path is not known, so any of its folders may be the top.
    """
    if not rule.paths:
        return True
    patterns = GitIgnoreSpec.from_lines(rule.paths)
    if not _ABSOLUTE_PATH.match(path):
        return patterns.match_file(path)
    parts = path.split("/")
    return any(patterns.match_file("/".join(parts[top:])) for top in range(len(parts)))


def check(
    context: Context,
    work: str,
    pieces: Sequence[Code],
    *,
    introduction: str,
    rules: Sequence[Standard],
    text_rules: Sequence[Standard],
    model_rules: Sequence[Standard],
) -> Verdict:
    """Check some work, which has been cut into `pieces`. The findings come gravest first, and then by line.

    All the `rules` run their checks on syntax trees, but only `text_rules` run theirs on mere text. The model is
    given the `model_rules`, and the `introduction` tells it what the work is.
    """
    machine = by_machine(context, pieces, rules, text_rules)
    verdict = Verdict(findings=list(machine.findings))
    if any(code.unparsed_share > _NOTABLE_UNPARSED_SHARE for code in pieces):
        verdict.notices.append("Some of the code does not parse, so the machine checks may have missed something.")

    _add_model_findings(context, verdict, work, introduction, model_rules)
    unjudged_ids = [rule.id for rule in model_rules if rule.id not in machine.judged_ids]
    if verdict.method == "heuristic" and unjudged_ids:
        named = some_of(unjudged_ids, _MOST_UNCOVERED_NAMED)
        verdict.notices.append(f"{UNCOVERED} {named} here; read those rules yourself.")

    _set_aside_allowed(verdict, work.split("\n"))
    verdict.findings.sort(key=lambda finding: (SEVERITIES.index(finding.severity), finding.line or 0))
    return verdict


def by_machine(
    context: Context, pieces: Sequence[Code], rules: Sequence[Standard], text_rules: Sequence[Standard]
) -> MachineResult:
    """Run the rules' machine checks on the pieces. A check on text runs only if its rule is among `text_rules`.

    A check that is broken gives a finding, since a check that fails is no pass.
    """
    result = MachineResult(findings=[], judged_ids=set())
    for rule in rules:
        for snippet in rule.checks:
            if snippet.language == TEXT and rule not in text_rules:
                continue
            try:
                _run_check(context, rule, snippet, pieces, result)
            except InputError as error:
                result.findings.append(Finding.of(rule, None, f"This rule could not be checked. {error}"))
    return result


def _run_check(context: Context, rule: Standard, snippet: Snippet, pieces: Sequence[Code], into: MachineResult) -> None:
    """Run one of a rule's checks on each piece that it is for, and add the outcome to `into`."""
    for code in pieces:
        if not checks.is_for(snippet, code):
            continue
        into.findings.extend(checks.run(rule, snippet, code, context.settings))
        # A pattern for prose proves little about a rule that has checks for code too.
        if code.language or len(rule.checks) == 1:
            into.judged_ids.add(rule.id)


def _add_model_findings(
    context: Context, verdict: Verdict, work: str, introduction: str, rules: Sequence[Standard]
) -> None:
    """Add to a verdict what the model finds and the machine checks have not. If the model fails, add a notice."""
    try:
        review = review_by_model(context, work, introduction, rules)
    except (ProviderError, SettingsError) as error:
        verdict.notices.append(f"Only the heuristics answered. {error}")
        return
    if review is None:
        return
    verdict.method = "llm"
    verdict.notices += review.notices
    verdict.findings += [finding for finding in review.findings if not _repeats(finding, verdict.findings)]


def _repeats(finding: Finding, known: Sequence[Finding]) -> bool:
    """Say whether a model's finding is one of the known ones: the same rule, within a line of it or at no line."""
    for other in known:
        is_near = finding.line is None or abs(finding.line - (other.line or 0)) <= 1
        if other.rule_id == finding.rule_id and is_near:
            return True
    return False


def _set_aside_allowed(verdict: Verdict, lines: list[str]) -> None:
    """Drop a verdict's repeated findings, and turn those that a comment in the work allows into notices."""
    kept = []
    for finding in dict.fromkeys(verdict.findings):
        if finding.line and finding.rule_id in _ids_allowed_at(lines, finding.line):
            verdict.notices.append(f"A comment allows {finding.rule_id} on line {finding.line}.")
        else:
            kept.append(finding)
    verdict.findings = kept


def _ids_allowed_at(lines: list[str], number: int) -> list[str]:
    """List the rule ids in a `lorewell: allow` comment on a line, counted from 1, or alone on the line above."""
    comments = [_ALLOW_COMMENT.search(lines[number - 1])]
    if number > 1:
        comments.append(_ALLOW_COMMENT.match(lines[number - 2].strip()))
    ids = []
    for comment in comments:
        if comment and not _is_inside_quotes(comment):
            ids += _ID_SEPARATOR.split(comment["ids"])
    return ids


def _is_inside_quotes(match: re.Match[str]) -> bool:
    before = match.string[: match.start()]
    return any(before.count(mark) % 2 == 1 for mark in "'\"`")

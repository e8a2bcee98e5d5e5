"""What the operations on standards return. They stand apart from the work, so that loading them loads no parser."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from lorewell.core.types import Domain
from lorewell.knowledge.decisions import Decision
from lorewell.knowledge.solutions import Solution
from lorewell.standards.effects.records import ChangedEvidence, FixTakenBack
from lorewell.standards.rules.records import Finding, Severity, Standard
from lorewell.text import shortening

Verdict: TypeAlias = Literal["passed", "failed", "unchecked"]
LinterStatus: TypeAlias = Literal["checked", "ignored", "not_run", "failed"]

_ADVICE_WIDTH = 300


def gravest(verdicts: Iterable[Verdict]) -> Verdict:
    """Return the verdict on a whole, given those on its parts. It passes only if each of them does."""
    given = set(verdicts)
    if "failed" in given:
        return "failed"
    return "unchecked" if "unchecked" in given else "passed"


RuleOrigin: TypeAlias = Literal["starter", "edited_starter", "item", "file", "decision"]
"""Where a rule is written: in the starter set, the owner's edit of that, the store, a file or a decision."""


@dataclass(frozen=True, kw_only=True)
class RuleSummary:
    """A rule in brief."""

    rule_id: str
    rule_title: str
    domain: Domain
    severity: Severity
    suggestion: str

    @classmethod
    def of(cls, rule: Standard) -> "RuleSummary":
        """Sum up a rule. One without a suggestion is given the start of its rationale instead."""
        advice = rule.suggestion or shortening.opening(rule.rationale, _ADVICE_WIDTH)
        return cls(
            rule_id=rule.id, rule_title=rule.title, domain=rule.domain, severity=rule.severity, suggestion=advice
        )


@dataclass(frozen=True, kw_only=True)
class RuleDetails(RuleSummary):
    """A rule with its reason, its scope, and an example of each kind."""

    rationale: str
    languages: tuple[str, ...]
    action_types: tuple[str, ...]
    cwe: tuple[int, ...]
    good: str | None
    good_language: str
    bad: str | None
    bad_language: str
    active: bool
    machine_checked: bool
    source: str
    origin: RuleOrigin


@dataclass(frozen=True, kw_only=True)
class RuleList:
    """Some of the rules in force, and apart from them those that would be but are switched off."""

    standards: list[RuleDetails]
    count: int
    switched_off: list[RuleDetails]


@dataclass(frozen=True, kw_only=True)
class FileVerdict:
    """The verdict on one file of some work. The path is empty if the work names none."""

    path: str
    language: str | None
    verdict: Verdict
    why_unchecked: str


@dataclass(frozen=True, kw_only=True)
class Validation:
    """Whether an action may go ahead. It may unless it has violations, which are the findings that are errors."""

    verdict: Verdict
    allowed: bool
    violations: list[Finding]
    warnings: list[Finding]
    files: list[FileVerdict]
    checked_rules: list[str]
    unchecked_rules: list[str]
    """Those that apply, but have no machine check for some of this work."""
    relevant_standards: list[RuleSummary]
    related_decisions: list[Decision]
    method: Literal["llm", "heuristic"]
    notices: list[str]


@dataclass(frozen=True, kw_only=True)
class Comment:
    """A finding, as a remark in a code review."""

    severity: Severity
    path: str
    line: int | None
    rule: str
    rule_title: str
    message: str
    suggestion: str
    found_by: Literal["check", "model", "linter"]
    cwe: tuple[int, ...] = ()

    @classmethod
    def of(cls, finding: Finding) -> "Comment":
        return cls(
            severity=finding.severity,
            path=finding.path,
            line=finding.line,
            rule=finding.rule_id,
            rule_title=finding.rule_title,
            message=finding.message,
            suggestion=finding.suggestion,
            found_by=finding.found_by,
            cwe=finding.cwe,
        )


@dataclass(frozen=True, kw_only=True)
class LinterRun:
    """Whether one of the project's linters checked a file. Unless it did, `reason` says why not."""

    name: str
    path: str
    status: LinterStatus
    reason: str


@dataclass(frozen=True, kw_only=True)
class Review:
    """A review of some code, with what the team has recorded that bears on it."""

    verdict: Verdict
    score: int
    approved: bool
    comments: list[Comment]
    files: list[FileVerdict]
    checked_rules: list[str]
    unchecked_rules: list[str]
    """Those that apply, but have no machine check for some of this code."""
    linters: list[LinterRun]
    related_decisions: list[Decision]
    known_errors: list[Solution]
    changed_evidence: list[ChangedEvidence]
    fixes_taken_back: list[FixTakenBack]
    method: Literal["llm", "heuristic"]
    notices: list[str]

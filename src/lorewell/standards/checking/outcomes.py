"""What came of checking each file, and the verdict and the notices that follow from that."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from lorewell.core.errors import some_of
from lorewell.standards.reading.changes import FileChange
from lorewell.standards.reports import FileVerdict, LinterRun, Verdict, gravest
from lorewell.standards.rules.records import SEVERITIES, Finding, Standard

GapKind: TypeAlias = Literal["no_check", "unparsed", "too_deep", "unseen"]
"""Why a part went unchecked. A linter or the model can make up for the first, and for no other.

- `no_check`: no rule has a check for its language, or for a plan.
- `unparsed`: it does not parse.
- `too_deep`: a check gave up on it.
- `unseen`: the text that was to be judged is not known.
"""

_FULL_SCORE = 100
_PASS_MARK = 70
_PENALTIES = {"error": 25, "warning": 10, "info": 3}
_MOST_UNCOVERED_NAMED = 12
_MOST_FILES_NAMED = 5
_MOST_FINDINGS_IN_A_REPLY = 50


@dataclass(frozen=True, kw_only=True)
class Gap:
    """Why some part of a file went unchecked."""

    kind: GapKind
    reason: str


@dataclass(kw_only=True)
class FileOutcome:
    """What the checks made of one file."""

    change: FileChange
    language: str | None = None
    """The one that it was read in."""
    rules: list[Standard] = field(default_factory=list)
    """Those that apply to it."""
    findings: list[Finding] = field(default_factory=list)
    allowed_findings: list[Finding] = field(default_factory=list)
    """Those that a comment in the work has set aside."""
    linters: list[LinterRun] = field(default_factory=list)
    checked_ids: set[str] = field(default_factory=set)
    """The rules by which a check or the model has judged it."""
    unchecked_ids: set[str] = field(default_factory=set)
    """The rules that apply to some part of it, and have no machine check that could judge that part."""
    prose: list[str] = field(default_factory=list)
    """The parts of an action's work that are a plan in words."""
    gaps: list[Gap] = field(default_factory=list)
    is_broken: bool = False
    """Whether it is a whole file that does not parse."""
    method: Literal["llm", "heuristic"] = "heuristic"
    notices: list[str] = field(default_factory=list)

    @property
    def has_error(self) -> bool:
        """Whether any of its findings is an error."""
        return any(finding.severity == "error" for finding in self.findings)

    @property
    def verdict_as_action(self) -> Verdict:
        """Its verdict where only an error fails it."""
        if self.has_error:
            return "failed"
        return "unchecked" if self.gaps else "passed"

    @property
    def verdict(self) -> Verdict:
        """Its verdict in a review, which too many warnings fail as well."""
        return "failed" if self._points < _PASS_MARK else self.verdict_as_action

    @property
    def score(self) -> int:
        """Its score in a review. What is unchecked, or does not parse, has earned none."""
        return 0 if self.verdict == "unchecked" or self.is_broken else self._points

    @property
    def why_unchecked(self) -> str:
        """Why some of it was not checked, or "" if all was."""
        if self.is_broken:
            return ""
        first_unparsed = [gap.reason for gap in self.gaps if gap.kind == "unparsed"][:1]
        others = dict.fromkeys(gap.reason for gap in self.gaps if gap.kind != "unparsed")
        return "; ".join([*first_unparsed, *others])

    @property
    def _points(self) -> int:
        return max(_FULL_SCORE - sum(_PENALTIES[finding.severity] for finding in self.findings), 0)

    def drop_gaps(self, kind: GapKind) -> None:
        """Drop the gaps of one kind, which something other than the machine checks has made up for."""
        self.gaps = [gap for gap in self.gaps if gap.kind != kind]

    def reported(self, verdict: Verdict) -> FileVerdict:
        """Sum it up for a reply."""
        language = self.language or self.change.language
        return FileVerdict(path=self.change.path, language=language, verdict=verdict, why_unchecked=self.why_unchecked)


def said_of_each(reason: str) -> str:
    """Reword the reason why one file is unchecked, so that it can follow a list of files."""
    if reason.startswith("it "):
        return "each " + reason.removeprefix("it ")
    return reason


def findings_for_reply(outcomes: Sequence[FileOutcome]) -> tuple[list[Finding], list[str]]:
    """List the findings, file by file. If they would flood a reply, list the gravest, with a notice of the rest."""
    findings = [finding for outcome in outcomes for finding in outcome.findings]
    if len(findings) <= _MOST_FINDINGS_IN_A_REPLY:
        return findings, []
    findings.sort(key=lambda finding: SEVERITIES.index(finding.severity))
    notice = (
        f"Only the gravest {_MOST_FINDINGS_IN_A_REPLY} of {len(findings):,} findings are listed. "
        "All count for the verdict, and `lorewell review` lists them."
    )
    return findings[:_MOST_FINDINGS_IN_A_REPLY], [notice]


def overall_score(outcomes: Sequence[FileOutcome]) -> int:
    """Return the score of the worst file among those that decide the verdict."""
    verdict = gravest(outcome.verdict for outcome in outcomes)
    return min(outcome.score for outcome in outcomes if outcome.verdict == verdict)


def method_of(outcomes: Sequence[FileOutcome]) -> Literal["llm", "heuristic"]:
    """Say whether the model took part."""
    return "llm" if any(outcome.method == "llm" for outcome in outcomes) else "heuristic"


def checked_rules(outcomes: Sequence[FileOutcome]) -> list[str]:
    """List the ids of the rules by which any file was judged."""
    return _sorted_union(outcome.checked_ids for outcome in outcomes)


def unchecked_rules(outcomes: Sequence[FileOutcome]) -> list[str]:
    """List the ids of the rules that apply to some of the work, and have no machine check there.

    Beside files that were judged, one that no rule could judge adds none. It would add all, and has its own verdict.
    """
    judged = [outcome for outcome in outcomes if outcome.checked_ids]
    return _sorted_union(outcome.unchecked_ids for outcome in judged or outcomes)


def notices_of(outcomes: Sequence[FileOutcome]) -> list[str]:
    """Say what went unchecked and why, after whatever else there is to note about each file."""
    notices = []
    paths_by_notice: dict[str, list[str]] = {}
    paths_by_reason: dict[str, list[str]] = {}
    for outcome in outcomes:
        path = outcome.change.path if len(outcomes) > 1 else ""
        for notice in outcome.notices:
            paths_by_notice.setdefault(notice, []).append(path)
        if outcome.why_unchecked:
            paths_by_reason.setdefault(outcome.why_unchecked, []).append(path)
    for notice, paths in paths_by_notice.items():
        named = [path for path in paths if path]
        notices.append(f"{some_of(named, _MOST_FILES_NAMED)}: {notice}" if named else notice)
    # Beside an error, a bare "Not checked" would read as if the error were in doubt.
    opening = "Not fully checked" if any(each.has_error and each.why_unchecked for each in outcomes) else "Not checked"
    for reason, paths in paths_by_reason.items():
        named = [path for path in paths if path]
        subject = f"{opening}: {some_of(named, _MOST_FILES_NAMED)}" if named else opening
        if len(named) > 1:
            reason = said_of_each(reason)
        notices.append(f"{subject}, since {reason}.")

    # Where the text is at fault, the rules may well have checks.
    readable = [outcome for outcome in outcomes if all(gap.kind in ("no_check", "unseen") for gap in outcome.gaps)]
    unjudged_ids = unchecked_rules([outcome for outcome in readable if outcome.method == "heuristic"])
    if unjudged_ids:
        listed = some_of(unjudged_ids, _MOST_UNCOVERED_NAMED)
        notices.append(f"No machine check covers {listed} here; read those rules yourself.")
    return notices


def _sorted_union(sets: Iterable[set[str]]) -> list[str]:
    return sorted(set().union(*sets))

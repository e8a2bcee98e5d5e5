"""Running the rules' machine checks on one piece of some work."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lorewell.core.errors import InputError
from lorewell.core.settings import Settings
from lorewell.standards.checking import checks
from lorewell.standards.checking.purposes import Purpose
from lorewell.standards.reading.pieces import Piece
from lorewell.standards.rules.records import SEVERITIES, TEXT, Finding, Standard
from lorewell.standards.rules.scope import applies_to


@dataclass(kw_only=True)
class PieceRun:
    """What came of running the machine checks on one piece."""

    findings: list[Finding] = field(default_factory=list)
    judged_ids: set[str] = field(default_factory=set)
    """The ids of the rules that had a check for it."""
    is_too_deep: bool = False
    """Whether a check gave up on it, as on a chain of thousands of calls."""


def run_checks(piece: Piece, rules: Sequence[Standard], path: str, purpose: Purpose, settings: Settings) -> PieceRun:
    """Run the rules' checks on a piece. A check that is broken gives a finding, since one that fails is no pass."""
    run = PieceRun()
    for rule in rules:
        runs_patterns = purpose.runs_patterns(rule, path)
        for code in piece.readings:
            for_it = [check for check in rule.checks if checks.is_for(check, code)]
            for_it = [check for check in for_it if check.language != TEXT or runs_patterns]
            if not for_it:
                continue
            try:
                run.findings += checks.run(rule, for_it, code, settings)
            except InputError as error:
                run.findings.append(Finding.of(rule, None, f"This rule could not be checked. {error}"))
            except RecursionError:
                run.is_too_deep = True
            else:
                if code.root is not None or _names_file(rule, purpose.file_name(piece, path)):
                    run.judged_ids.add(rule.id)
    run.findings += purpose.plan_findings(rules, piece)
    # The lines that were put around a fragment to make it parse are not the author's.
    run.findings = [finding for finding in run.findings if finding.line is None or finding.line in piece.lines]
    if len(piece.readings) > 1:
        run.findings = _gravest_on_each_line(run.findings)
    return run


def _gravest_on_each_line(findings: Sequence[Finding]) -> list[Finding]:
    """Keep one finding for each rule and line, since each reading of a piece finds the same fault in its own way."""
    gravest: dict[tuple[str, int | None], Finding] = {}
    for finding in sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity)):
        gravest.setdefault((finding.rule_id, finding.line), finding)
    return list(gravest.values())


def _names_file(rule: Standard, name: str) -> bool:
    """Say whether a rule's paths name a file. If not, a miss by its regular expressions proves nothing."""
    return bool(name and rule.paths) and applies_to(rule, name)

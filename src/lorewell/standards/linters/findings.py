"""Turning what a linter says into findings on the changed lines, and merging those with Lorewell's own."""

from dataclasses import replace

from lorewell.core.errors import one_line
from lorewell.standards.checking.outcomes import FileOutcome
from lorewell.standards.linters import weaknesses
from lorewell.standards.linters.records import Diagnostic, LintedFile, LinterOutcome
from lorewell.standards.reports import LinterRun
from lorewell.standards.rules.records import SEVERITIES, Finding

_LONGEST_STATEMENT = 10
"""A finding on up to this many lines counts if any is changed. A longer one is about a block, and has its first."""
_REASON_WIDTH = 400
_MESSAGE_WIDTH = 600

_SAME_AS_STARTER_RULE = {
    "ruff:B006": "CODE-002",
    "eslint:@typescript-eslint/no-explicit-any": "CODE-004",
}
"""The linters' rules that repeat a starter rule which has no CWE."""


def add_to_review(name: str, linted: LinterOutcome, into: FileOutcome) -> None:
    """Add to a file's review how the linter called `name` fared, and what it found on the changed lines."""
    linted = _with_one_syntax_error(linted)
    reason = one_line(linted.reason, _REASON_WIDTH) if linted.reason else ""
    into.linters.append(LinterRun(name=name, path=into.change.path, status=linted.status, reason=reason))
    if linted.status == "checked":
        into.drop_gaps("no_check")
    elif linted.status == "failed":
        into.notices.append(f"{name} failed: {reason}.")
    elif linted.status == "not_run":
        into.notices.append(f"{name} did not run: {reason}.")

    is_all_changed = len(linted.file.changed_lines) >= linted.file.line_count
    for diagnostic in dict.fromkeys(linted.diagnostics):
        line = _changed_line(diagnostic, linted.file)
        is_about_change = line is not None or (is_all_changed and not diagnostic.line)
        if is_about_change and not (diagnostic.is_syntax_error and into.is_broken):
            _merge(_finding(name, diagnostic, into.change.path, line), into)
    into.findings.sort(key=lambda finding: (SEVERITIES.index(finding.severity), finding.line or 0))


def _merge(finding: Finding, into: FileOutcome) -> None:
    """Add a finding, unless it repeats another. That one then has the graver of their severities."""
    if any(_repeats(finding, allowed) for allowed in into.allowed_findings):
        return
    for position, known in enumerate(into.findings):
        if _repeats(finding, known):
            graver = min(known.severity, finding.severity, key=SEVERITIES.index)
            into.findings[position] = replace(known, severity=graver)
            return
    into.findings.append(finding)


def _with_one_syntax_error(outcome: LinterOutcome) -> LinterOutcome:
    """Keep only the first syntax error, from which the rest follow. On an old line, it leaves the change unchecked."""
    errors = [diagnostic for diagnostic in outcome.diagnostics if diagnostic.is_syntax_error]
    if not errors:
        return outcome
    others = [diagnostic for diagnostic in outcome.diagnostics if not diagnostic.is_syntax_error]
    first = min(errors, key=lambda error: error.line or 0)
    if _changed_line(first, outcome.file) is not None:
        return replace(outcome, diagnostics=[first, *others])
    reason = f"it cannot parse line {first.line} of the file: {first.message}"
    return replace(outcome, status="failed", reason=reason, diagnostics=others)


def _changed_line(diagnostic: Diagnostic, file: LintedFile) -> int | None:
    """Return the number, in the review, of the first changed line that a diagnostic is about, if there is one."""
    first = min(diagnostic.line or 0, file.line_count)  # the end of a file may be given as the line after its last
    last = diagnostic.last_line or first
    if not first <= last < first + _LONGEST_STATEMENT:
        last = first
    for line in range(first, last + 1):
        if line in file.changed_lines:
            return file.changed_lines[line]
    return None


def _finding(name: str, diagnostic: Diagnostic, path: str, line: int | None) -> Finding:
    return Finding(
        rule_id=f"{name}:{diagnostic.rule}",
        rule_title=f"{name} {diagnostic.rule}",
        message=f"{one_line(diagnostic.message or diagnostic.rule, _MESSAGE_WIDTH)}.",
        severity=diagnostic.severity,
        suggestion=diagnostic.suggestion,
        line=line,
        found_by="linter",
        path=path,
        cwe=diagnostic.cwe,
    )


def _repeats(finding: Finding, known: Finding) -> bool:
    """Say whether a linter's finding is about the same weakness as a known one, on the same line."""
    if finding.line != known.line or finding.rule_id == known.rule_id:
        return False
    if _SAME_AS_STARTER_RULE.get(finding.rule_id) == known.rule_id:
        return True
    return weaknesses.are_alike(finding.cwe, known.cwe)

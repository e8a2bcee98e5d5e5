"""Telling what a change makes newly wrong from what was wrong before."""

from collections import Counter
from collections.abc import Collection, Sequence

from lorewell.standards.reading.changes import FileChange
from lorewell.standards.rules.records import Finding


def new_findings(
    change: FileChange, findings: Sequence[Finding], old_findings: Sequence[Finding], old_rule_ids: Collection[str]
) -> list[Finding]:
    """Keep the findings that the old text of a file did not have, under the rules that it was held to.

    Lines are compared by their text, since they may have moved. Each old finding excuses one of the same rule and
    severity on the same text. The model has not read the old text, so its remarks on old lines are dropped.
    """
    excuses: Counter[tuple[str, str, str]] = Counter()
    for finding in old_findings:
        if finding.line:
            text = change.old_lines.get(finding.line, "").strip()
            excuses[finding.rule_id, finding.severity, text] += 1

    old_texts = {line.strip() for line in change.old_lines.values()}
    new = []
    # Of two findings on lines that read alike, the one on the unchanged line is the old one.
    for finding in sorted(findings, key=lambda finding: finding.line in change.added_lines):
        text = change.new_lines.get(finding.line or 0, "").strip()
        if not finding.line or finding.rule_id not in old_rule_ids:
            is_new = True
        elif finding.found_by == "model":
            is_new = text != "" and text not in old_texts
        else:
            excuses[finding.rule_id, finding.severity, text] -= 1
            is_new = excuses[finding.rule_id, finding.severity, text] < 0
        if is_new:
            new.append(finding)
    return new

"""Reviewing code against the standards, and giving it a score."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from lorewell.core.errors import InputError
from lorewell.registry import Context
from lorewell.standards import checker, checks, related, rulebook, submissions
from lorewell.standards.checker import Verdict
from lorewell.standards.reports import Comment, Review
from lorewell.standards.rules import TEXT, Finding, Standard
from lorewell.standards.syntax import Code
from lorewell.text.languages import code_type, language_of

_FULL_SCORE = 100
_PASS_MARK = 70
_PENALTIES = {"error": 25, "warning": 10, "info": 3}
_RULE_AGAINST_DELETING_USED_CODE = "FLOW-005"


def review_code(
    context: Context,
    code: str,
    *,
    path: str,
    change_type: Literal["add", "modify", "delete"],
    previous: str | None,
    project: str | None,
) -> Review:
    """Review a file, part of one, or a diff.

    For a modification, only the findings that are new since the `previous` code count; a diff brings its own.
    For a deletion, the only question is whether anything still uses the code.
    """
    code = submissions.normalised(code, context.settings)
    path = path.replace("\\", "/")
    if not code.strip():
        raise InputError("There is no code to review. Give it as code; for a deletion, the code that goes.")
    language = language_of(code_type(path, code) or "")
    diff = submissions.diff_sides(code)
    if diff:
        previous = diff.before
        code = diff.after
    elif previous:
        previous = submissions.normalised(previous, context.settings)

    pieces = _pieces(code, path, language)
    rules = [rule for rule in rulebook.in_force(context, project) if _applies(rule, pieces, path)]
    rules = checks.rules_for_file(rules, path)
    if change_type == "delete":
        verdict = _check_deletion(context, rules, code, path=path, language=language, project=project)
    else:
        text_rules = [rule for rule in rules if path and (rule.paths or rule.is_decision)]
        introduction = f"The change is: {change_type} {path or 'some code'}. The code:"
        verdict = checker.check(
            context, code, pieces, introduction=introduction, rules=rules, text_rules=text_rules, model_rules=rules
        )
        if previous and change_type == "modify":
            earlier = checker.by_machine(context, _pieces(previous, path, language), rules, text_rules)
            verdict.findings = _new_findings(verdict.findings, code, earlier.findings, previous)

    score = _score(verdict.findings)
    has_error = any(finding.severity == "error" for finding in verdict.findings)
    return Review(
        score=score,
        approved=score >= _PASS_MARK and not has_error,
        comments=[Comment.of(finding) for finding in verdict.findings],
        related_decisions=related.standing_decisions(context, code, path=path, project=project),
        known_errors=related.known_errors(context, code, path=path, project=project),
        method=verdict.method,
        notices=verdict.notices,
    )


def _pieces(code: str, path: str, language: str | None) -> list[Code]:
    """Return the code to check. A named file is one piece in that file's language; other text has to be guessed."""
    if path:
        return [Code(text=code, language=language)]
    return submissions.code_pieces(code)


def _applies(rule: Standard, pieces: Sequence[Code], path: str) -> bool:
    """Say whether a rule is for the path, if there is one, and for the language of any piece.

    A piece in no known language counts as text, so the rules for particular languages leave it alone.
    """
    if not any(rule.covers(piece.language or TEXT) for piece in pieces):
        return False
    return not path or checker.applies_to(rule, path)


def _check_deletion(
    context: Context, rules: Sequence[Standard], code: str, *, path: str, language: str | None, project: str | None
) -> Verdict:
    """Report each definition in deleted code that is still used, if the rule against that is in force."""
    uses = related.remaining_uses(context, code, path=path, language=language, project=project)
    verdict = Verdict()
    for rule in rules:
        if rule.id == _RULE_AGAINST_DELETING_USED_CODE:
            verdict.findings += [Finding.of(rule, use.line, use.message) for use in uses]
    return verdict


def _new_findings(findings: Sequence[Finding], code: str, earlier: Sequence[Finding], previous: str) -> list[Finding]:
    """Keep the findings in `code` that are new, given the `earlier` ones in the `previous` code.

    Lines are compared by their text, since they may have moved. Each earlier finding excuses one of the same rule
    on the same text. The model has not read the previous code, so its remarks on any old line are dropped.
    """
    lines = _stripped_lines(code)
    old_lines = _stripped_lines(previous)
    excuses: Counter[tuple[str, str]] = Counter()
    for finding in set(earlier):
        if finding.line:
            excuses[finding.rule_id, old_lines[finding.line - 1]] += 1

    new = []
    for finding in findings:
        text = lines[finding.line - 1] if finding.line else ""
        excuses[finding.rule_id, text] -= 1
        if not finding.line:
            is_new = True
        elif finding.found_by == "check":
            is_new = excuses[finding.rule_id, text] < 0
        else:
            is_new = text != "" and text not in old_lines
        if is_new:
            new.append(finding)
    return new


def _stripped_lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n")]


def _score(findings: Sequence[Finding]) -> int:
    penalty = sum(_PENALTIES[finding.severity] for finding in findings)
    return max(_FULL_SCORE - penalty, 0)

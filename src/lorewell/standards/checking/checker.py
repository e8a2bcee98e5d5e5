"""The one checker behind `validate_action` and `review_code`: machine checks first, then the language model."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from lorewell.core.errors import InputError, ProviderError, SettingsError
from lorewell.registry import Context
from lorewell.standards.checking import checks, plans
from lorewell.standards.checking.allowances import is_allowed
from lorewell.standards.checking.model_review import review_by_model
from lorewell.standards.checking.outcomes import FileOutcome, Gap
from lorewell.standards.reading.broken_files import certain_fault
from lorewell.standards.reading.changes import FileChange, old_side
from lorewell.standards.reading.pieces import Piece, is_only_words, pieces_of
from lorewell.standards.rules.records import SEVERITIES, TEXT, Finding, Standard
from lorewell.standards.rules.scope import applies_to, rules_for_file
from lorewell.text.languages import CODE_TYPES

SYNTAX_RULE = "SYNTAX"
"""In place of a rule's id, marks the finding that a file does not parse."""


@dataclass(kw_only=True)
class _CheckRun:
    """What came of running the machine checks on one piece."""

    findings: list[Finding] = field(default_factory=list)
    judged_ids: set[str] = field(default_factory=set)
    """The ids of the rules that had a check for it."""
    is_too_deep: bool = False
    """Whether a check gave up on it, as on a chain of thousands of calls."""


@dataclass(kw_only=True)
class Checker:
    """Checks changes against the rules in force, one file at a time."""

    context: Context
    rules: Sequence[Standard]
    action_type: str | None = None
    """That of the action, if the work is one's code or plan. Without it the work is code under review."""
    language: str | None = None
    """The one that the caller names, as a hint."""
    model_trouble: str = field(default="", init=False)
    """Why the model gave no answer, once it has failed. It is then not asked about other files."""

    def check(self, change: FileChange) -> FileOutcome:
        """Check the new text of a file. If its old text is known, only what is newly wrong is found."""
        if change.why_unread:
            return FileOutcome(change=change, gaps=[Gap(reason=change.why_unread)])
        pieces = self._pieces_of(change)
        rules = self._rules_for(change.path, pieces)
        outcome = FileOutcome(change=change, rules=rules)
        has_code = not all(piece.is_remark for piece in pieces)
        for piece in pieces:
            self._check_piece(piece, outcome, is_beside_code=has_code)
        if not pieces:
            outcome.gaps.append(Gap(reason="it has no new text"))
        self._add_syntax_error(pieces, outcome)
        self._add_model_findings(outcome)

        outcome.findings = [replace(finding, path=change.path) for finding in dict.fromkeys(outcome.findings)]
        if change.old_stretches and outcome.findings:
            outcome.findings = self._new_findings(outcome)
        _set_aside_allowed(outcome)
        outcome.findings.sort(key=lambda finding: (SEVERITIES.index(finding.severity), finding.line or 0))
        return outcome

    def _pieces_of(self, change: FileChange) -> list[Piece]:
        return pieces_of(change, hint=self.language, may_be_plan=self.action_type is not None)

    def _rules_for(self, path: str, pieces: Sequence[Piece]) -> list[Standard]:
        """List the rules that are for the path, if there is one, and for the language of any piece."""
        rules = [rule for rule in self.rules if any(self._covers(rule, piece) for piece in pieces)]
        if path:
            rules = [rule for rule in rules if applies_to(rule, path)]
        return rules_for_file(rules, path)

    def _covers(self, rule: Standard, piece: Piece) -> bool:
        """Say whether a rule is for a piece's language. A plan may lead to code in any, but other text does not."""
        if self.action_type and piece.language is None and not piece.is_file_text:
            return rule.covers(self.language) if self.language in CODE_TYPES else True
        return any(rule.covers(code.language or TEXT) for code in piece.readings)

    def _concerns(self, rule: Standard) -> bool:
        """Say whether a rule is for this kind of action, or for none in particular. Any concerns a review."""
        return not self.action_type or not rule.action_types or self.action_type in rule.action_types

    def _runs_on_text(self, rule: Standard, path: str) -> bool:
        """Say whether a rule's regular expressions are meant for this action or this file."""
        if self.action_type in rule.action_types:
            return True
        if rule.is_decision and self.action_type and not rule.action_types:
            return True
        return bool(path) and (bool(rule.paths) or rule.is_decision) and self._concerns(rule)

    def _check_piece(self, piece: Piece, outcome: FileOutcome, *, is_beside_code: bool) -> None:
        """Run the machine checks on a piece, and note in the outcome what they found, and what they could not judge."""
        path = outcome.change.path
        rules = [rule for rule in outcome.rules if self._covers(rule, piece)]
        run = self._run_checks(piece, rules, path)
        outcome.findings += run.findings
        outcome.language = outcome.language or piece.language
        is_remark = is_beside_code and is_only_words(piece)
        if is_remark and not self.action_type:  # a review is of the code, and not of what is said about it
            return

        if piece.may_be_words:
            outcome.prose.append(piece.stretch.text)
        judged_ids = run.judged_ids if piece.parses else set()
        outcome.checked_ids |= judged_ids | {finding.rule_id for finding in run.findings if finding.line}
        if not is_remark:
            outcome.unchecked_ids |= {rule.id for rule in rules if self._concerns(rule)} - judged_ids
        if run.is_too_deep:
            outcome.gaps.append(Gap(reason="it is nested too deeply for some checks"))
        elif not run.judged_ids:
            # The grammars of C and C++ reject half of all valid files, for their macros.
            is_unparsed = not piece.parses and piece.language not in ("c", "cpp")
            outcome.gaps.append(Gap(reason=self._why_unjudged(piece), is_unparsed=is_unparsed))
        elif not piece.parses:
            line = min(max(piece.readings[0].first_unparsed_line or 0, piece.lines[0]), piece.lines[-1])
            outcome.gaps.append(Gap(reason=f"it does not parse at line {line}", is_unparsed=True))

    def _why_unjudged(self, piece: Piece) -> str:
        if not self.rules:
            return "no rule is in force"
        if piece.language:
            return f"no rule has a check for {piece.language}"
        if self.action_type and piece.is_remark:
            return "no check can show that a plan in words is sound"
        return "it is in no language that the checks read"

    def _run_checks(self, piece: Piece, rules: Sequence[Standard], path: str) -> _CheckRun:
        """Run the rules' checks on a piece. A check that is broken gives a finding, since one that fails is no pass."""
        run = _CheckRun()
        for rule in rules:
            runs_on_text = self._runs_on_text(rule, path)
            for code in piece.readings:
                for_it = [check for check in rule.checks if checks.is_for(check, code)]
                for_it = [check for check in for_it if check.language != TEXT or runs_on_text]
                if not for_it:
                    continue
                try:
                    run.findings += checks.run(rule, for_it, code, self.context.settings)
                except InputError as error:
                    run.findings.append(Finding.of(rule, None, f"This rule could not be checked. {error}"))
                except RecursionError:
                    run.is_too_deep = True
                else:
                    if code.root is not None or self._is_written_for(rule, piece, path):
                        run.judged_ids.add(rule.id)
        if self.action_type and not piece.is_file_text:
            as_words = replace(piece.readings[0], language=None)
            run.findings += plans.findings(rules, [as_words] if piece.may_be_words else piece.readings)
        # The lines that were put around a fragment to make it parse are not the author's.
        run.findings = [finding for finding in run.findings if finding.line is None or finding.line in piece.lines]
        return run

    def _is_written_for(self, rule: Standard, piece: Piece, path: str) -> bool:
        """Say whether a rule names the kind of file that a piece is. If not, a miss by its patterns proves nothing."""
        is_plan = self.action_type is not None and piece.language is None and not piece.is_file_text
        name = piece.usual_name if is_plan else path or piece.usual_name
        return bool(name and rule.paths) and applies_to(rule, name)

    def _add_syntax_error(self, pieces: Sequence[Piece], outcome: FileOutcome) -> None:
        """Add an error if a whole file surely does not parse, unless it did not before the change either."""
        change = outcome.change
        if not change.is_whole or len(pieces) != 1 or len(pieces[0].readings) != 1:
            return
        code = pieces[0].readings[0]
        is_suspect = code.text == change.after and (not code.parses or code.text != textwrap.dedent(code.text))
        fault = certain_fault(code) if is_suspect else None
        if fault is None or (change.before and certain_fault(replace(code, text=change.before))):
            return
        outcome.is_broken = True
        outcome.findings.append(
            Finding(
                rule_id=SYNTAX_RULE,
                rule_title="A File Must Parse",
                message=f"The file does not parse: {fault.message}",
                severity="error",
                suggestion="Correct the syntax, so that the rules can be checked.",
                line=fault.line,
                found_by="check",
            )
        )

    def _add_model_findings(self, outcome: FileOutcome) -> None:
        """Add what the model finds and the machine checks have not. What it has read counts as checked."""
        change = outcome.change
        if self.model_trouble or not change.shown.strip():
            return
        if self.action_type:
            introduction = f"The action is {self.action_type}. Its code or description:"
        else:
            introduction = f"The change is: {change.kind} {change.path or 'some code'}. The code:"
        try:
            review = review_by_model(self.context, change, introduction, list(filter(self._concerns, outcome.rules)))
        except (ProviderError, SettingsError) as error:
            self.model_trouble = str(error)
            outcome.notices.append(f"Only the heuristics answered. {error}")
            return
        if review is None:
            return
        outcome.method = "llm"
        outcome.notices += review.notices
        outcome.findings += [finding for finding in review.findings if not _repeats(finding, outcome.findings)]
        if review.read_all:
            outcome.checked_ids |= review.rule_ids
            outcome.gaps = [gap for gap in outcome.gaps if gap.is_unparsed]

    def _new_findings(self, outcome: FileOutcome) -> list[Finding]:
        """Keep the findings that the old text of a file did not have.

        Lines are compared by their text, since they may have moved. Each earlier finding excuses one of the same rule
        and severity on the same text. The model has not read the old text, so its remarks on old lines are dropped.
        """
        change = outcome.change
        found_ids = {finding.rule_id for finding in outcome.findings}
        rules = [rule for rule in outcome.rules if rule.id in found_ids]
        excuses: Counter[tuple[str, str, str]] = Counter()
        for piece in self._pieces_of(old_side(change)):
            for finding in set(self._run_checks(piece, rules, change.path).findings):
                if finding.line:
                    text = change.old_lines.get(finding.line, "").strip()
                    excuses[finding.rule_id, finding.severity, text] += 1

        old_texts = {line.strip() for line in change.old_lines.values()}
        new = []
        # Of two findings on lines that read alike, the one on the unchanged line is the old one.
        for finding in sorted(outcome.findings, key=lambda finding: finding.line in change.added_lines):
            text = change.new_lines.get(finding.line or 0, "").strip()
            if not finding.line:
                is_new = True
            elif finding.found_by == "model":
                is_new = text != "" and text not in old_texts
            else:
                excuses[finding.rule_id, finding.severity, text] -= 1
                is_new = excuses[finding.rule_id, finding.severity, text] < 0
            if is_new:
                new.append(finding)
        return new


def _repeats(finding: Finding, known: Sequence[Finding]) -> bool:
    """Say whether a model's finding is one of the known ones: the same rule, within a line of it or at no line."""
    for other in known:
        is_near = finding.line is None or abs(finding.line - (other.line or 0)) <= 1
        if other.rule_id == finding.rule_id and is_near:
            return True
    return False


def _set_aside_allowed(outcome: FileOutcome) -> None:
    """Turn the findings that a comment in the work allows into notices."""
    kept = []
    for finding in outcome.findings:
        if finding.rule_id != SYNTAX_RULE and is_allowed(finding, outcome.change.new_lines):
            outcome.notices.append(f"A comment allows {finding.rule_id} on line {finding.line}.")
            outcome.allowed_findings.append(finding)
        else:
            kept.append(finding)
    outcome.findings = kept

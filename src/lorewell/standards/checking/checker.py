"""The one checker behind `validate_action` and `review_code`: machine checks first, then the language model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from lorewell.core import builtin
from lorewell.core.errors import ProviderError, SettingsError
from lorewell.registry import Context
from lorewell.standards.checking.allowances import allowances_in
from lorewell.standards.checking.deletions import check_deletion
from lorewell.standards.checking.model_review import review_by_model
from lorewell.standards.checking.new_findings import new_findings
from lorewell.standards.checking.outcomes import FileOutcome, Gap
from lorewell.standards.checking.piece_runs import PieceRun, run_checks
from lorewell.standards.checking.purposes import ForReview, Purpose
from lorewell.standards.checking.syntax_errors import (
    SYNTAX_RULE,
    add_syntax_error,
    keeps_language,
    note_doubtful_syntax,
)
from lorewell.standards.reading import intake
from lorewell.standards.reading.changes import FileChange, in_whole_file, old_side
from lorewell.standards.reading.pieces import Piece, is_only_words
from lorewell.standards.reading.placing import FittedFile
from lorewell.standards.reading.working_tree import path_in_checkout
from lorewell.standards.rules.records import SEVERITIES, Finding, Standard
from lorewell.standards.rules.scope import applies_to, rules_for_file

_SWITCHES = re.compile(r"(?i)(?:\s*(?:\[[\w. -]+\]|[\w.]+ *= *(?:true|false|on|off|none)\b))+\s*")


@dataclass(kw_only=True)
class Checker:
    """Checks changes against the rules in force, one file at a time."""

    context: Context
    rules: Sequence[Standard]
    project: str | None
    purpose: Purpose = field(default_factory=ForReview)
    model_trouble: str = field(default="", init=False)
    """Why the model gave no answer, once it has failed. It is then not asked about other files."""

    def check_all(self, changes: Sequence[FileChange]) -> list[FileOutcome]:
        """Check the files of some work. Those with nothing to judge, such as an empty one, count only if all are so."""
        judged = [change for change in changes if change.has_content or self._gains_rules(change)]
        return [self.check(change) for change in judged or changes]

    def check(self, change: FileChange) -> FileOutcome:
        """Check one file. If its old text is known, only what is newly wrong is found."""
        if change.why_unread:
            return FileOutcome(change=change, gaps=[Gap(kind="unseen", reason=change.why_unread)])
        if change.kind == "delete":
            return check_deletion(self.context, change, self.rules, self.project)
        placed = intake.placed_part(self.context, change, self.project)
        if placed:
            outcome = self._check_text(in_whole_file(change, placed))
            outcome.change = change
            _renumber(outcome, placed)
        else:
            outcome = self._check_text(change)
        allowed = [f"A comment allows {each.rule_id} on line {each.line}." for each in outcome.allowed_findings]
        outcome.notices = allowed + outcome.notices
        outcome.findings.sort(key=lambda finding: (SEVERITIES.index(finding.severity), finding.line or 0))
        return outcome

    def _check_text(self, change: FileChange) -> FileOutcome:
        """Check the new text of a file, by the machine checks and then by the model."""
        gains_rules = self._gains_rules(change)
        if gains_rules and not change.has_content:
            change = intake.with_known_text(self.context, change, self.project)

        pieces = self.purpose.pieces_of(change)
        outcome = self._run_machine_checks(change, pieces)
        if gains_rules and not change.is_whole:
            reason = "it is renamed to a path with other rules, and not all of its text is known"
            outcome.gaps.append(Gap(kind="unseen", reason=reason))
        elif not pieces:
            outcome.gaps.append(Gap(kind="unseen", reason="it has no new text"))
        add_syntax_error(pieces, outcome)
        self._add_model_findings(outcome)

        outcome.findings = [replace(finding, path=change.path) for finding in dict.fromkeys(outcome.findings)]
        if change.old_stretches and outcome.findings:
            self._drop_old_findings(outcome)
        _set_aside_allowed(pieces, outcome)
        outcome.unchecked_ids -= {finding.rule_id for finding in outcome.findings if finding.line}
        _note_limits_of_pass(pieces, outcome)
        return outcome

    def _gains_rules(self, change: FileChange) -> bool:
        """Say whether a file is renamed so that text which has not changed meets checks that it did not before."""
        if change.old_path == change.path:
            return False
        if change.language and not keeps_language(change):
            return True
        if change.language:
            rules = [rule for rule in self.rules if rule.covers(change.language)]
        else:
            rules = [rule for rule in self.rules if rule.paths]
        path = path_in_checkout(self.context, change.path)
        old_path = path_in_checkout(self.context, change.old_path)
        before = rules_for_file(_named_for(rules, old_path), old_path)
        checks_before = {(rule.id, check) for rule in before for check in rule.checks}
        after = rules_for_file(_named_for(rules, path), path)
        return any((rule.id, check) not in checks_before for rule in after for check in rule.checks)

    def _covering(self, pieces: Sequence[Piece], path: str) -> list[Standard]:
        """List the rules that are for the language of any piece, and for the path if there is one."""
        rules = [rule for rule in self.rules if any(self.purpose.covers(rule, piece) for piece in pieces)]
        return _named_for(rules, path)

    def _run_machine_checks(self, change: FileChange, pieces: Sequence[Piece]) -> FileOutcome:
        """Start a file's outcome with what the machine checks find in its pieces, and what they cannot judge."""
        path = path_in_checkout(self.context, change.path)
        covering = self._covering(pieces, path)
        outcome = FileOutcome(change=change, rules=rules_for_file(covering, path))
        if outcome.rules != covering and change.language:
            outcome.notices.append("Held to fewer rules, since the path is that of a test or an example.")
        has_code = any(piece.kind != "words" for piece in pieces)
        for piece in pieces:
            self._check_piece(piece, path, outcome, is_comment_on_code=has_code and is_only_words(piece))
        return outcome

    def _check_piece(self, piece: Piece, path: str, outcome: FileOutcome, *, is_comment_on_code: bool) -> None:
        """Run the machine checks on a piece, and note in the outcome what came of it."""
        rules = [rule for rule in outcome.rules if self.purpose.covers(rule, piece)]
        run = run_checks(piece, rules, path, self.purpose, self.context.settings)
        outcome.findings += run.findings
        outcome.language = outcome.language or piece.language
        if is_comment_on_code and not self.purpose.judges_words:
            return

        if piece.may_be_words:
            outcome.prose.append(piece.stretch.text)
        judged_ids = run.judged_ids if piece.parses else set()
        outcome.checked_ids |= judged_ids | {finding.rule_id for finding in run.findings if finding.line}
        if not is_comment_on_code:
            outcome.unchecked_ids |= {rule.id for rule in rules if self.purpose.concerns(rule)} - judged_ids
        gap = self._gap_in(piece, run)
        if gap:
            outcome.gaps.append(gap)
        note_doubtful_syntax(piece, outcome)

    def _gap_in(self, piece: Piece, run: PieceRun) -> Gap | None:
        """Say why the machine checks have not judged all of a piece, if they have not."""
        if run.is_too_deep:
            return Gap(kind="too_deep", reason="it is nested too deeply for some checks")
        if not run.judged_ids:
            # The grammars of C and C++ reject half of all valid files, for their macros.
            is_unparsed = not piece.parses and piece.language not in ("c", "cpp")
            return Gap(kind="unparsed" if is_unparsed else "no_check", reason=self._why_unjudged(piece))
        if not piece.parses:
            line = piece.nearest_line(piece.readings[0].first_unparsed_line or 0)
            return Gap(kind="unparsed", reason=f"it does not parse at line {line}")
        if piece.is_guessed and _SWITCHES.fullmatch(piece.stretch.text):
            return Gap(kind="no_check", reason="it only sets switches, and may be settings rather than code")
        if piece.language == "sql" and not self._has_teams_rule(run.judged_ids):
            return Gap(kind="no_check", reason="the starter rules only search SQL for a few statements")
        return None

    def _has_teams_rule(self, ids: set[str]) -> bool:
        return any(rule.id in ids and rule.source not in builtin.items() for rule in self.rules)

    def _why_unjudged(self, piece: Piece) -> str:
        if not self.rules:
            return "no rule is in force"
        if piece.language:
            return f"no rule has a check for {piece.language}"
        if self.purpose.judges_words and piece.kind == "words":
            return "no check can show that a plan in words is sound"
        return "it is in no language that the checks read"

    def _add_model_findings(self, outcome: FileOutcome) -> None:
        """Add what the model finds and the machine checks have not. What it has read counts as checked."""
        change = outcome.change
        if self.model_trouble or not change.shown.strip():
            return
        rules = [rule for rule in outcome.rules if self.purpose.concerns(rule)]
        try:
            review = review_by_model(self.context, change, self.purpose.introduction(change), rules)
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
            outcome.drop_gaps("no_check")

    def _drop_old_findings(self, outcome: FileOutcome) -> None:
        """Drop the findings that a file had before, in the language and under the rules of the path that it had."""
        old_change = old_side(outcome.change)
        path = path_in_checkout(self.context, old_change.path)
        pieces = self.purpose.pieces_of(old_change)
        found_ids = {finding.rule_id for finding in outcome.findings}
        rules = [rule for rule in rules_for_file(self._covering(pieces, path), path) if rule.id in found_ids]
        old_findings: list[Finding] = []
        for piece in pieces:
            old_findings += set(run_checks(piece, rules, path, self.purpose, self.context.settings).findings)
        outcome.findings = new_findings(outcome.change, outcome.findings, old_findings, {rule.id for rule in rules})


def _named_for(rules: Sequence[Standard], path: str) -> list[Standard]:
    """Keep the rules whose paths name a file. Work without a path may be for any."""
    return [rule for rule in rules if not path or applies_to(rule, path)]


def _renumber(outcome: FileOutcome, placed: FittedFile) -> None:
    """Give the findings in a whole file the line numbers of the fragment that was placed in it."""
    given_numbers = {in_file: given for given, in_file in placed.new_numbers.items()}

    def renumbered(finding: Finding) -> Finding:
        if finding.line is None or finding.line in given_numbers:
            return replace(finding, line=given_numbers.get(finding.line or 0))
        message = f"{finding.message.rstrip('.')} (outside the given code, at line {finding.line} of the file)"
        return replace(finding, line=None, message=message)

    outcome.findings = [renumbered(finding) for finding in outcome.findings]
    outcome.allowed_findings = [renumbered(finding) for finding in outcome.allowed_findings]


def _note_limits_of_pass(pieces: Sequence[Piece], outcome: FileOutcome) -> None:
    """Say if the checks passed a file on a guess at its language, or on a part of it."""
    if outcome.gaps or outcome.has_error:
        return
    guessed = [code.language or "" for piece in pieces if piece.is_guessed for code in piece.readings]
    if guessed:
        languages = " or ".join(dict.fromkeys(guessed))
        outcome.notices.append(f"The language was guessed to be {languages}. If it is not, give file_path.")
    if outcome.change.language and not outcome.change.is_whole and any(piece.readings[0].root for piece in pieces):
        outcome.notices.append("Only the given code was read. Values from the rest of the file were not followed.")


def _repeats(finding: Finding, known: Sequence[Finding]) -> bool:
    """Say whether a model's finding is one of the known ones: the same rule, within a line of it or at no line."""
    for other in known:
        is_near = finding.line is None or abs(finding.line - (other.line or 0)) <= 1
        if other.rule_id == finding.rule_id and is_near:
            return True
    return False


def _set_aside_allowed(pieces: Sequence[Piece], outcome: FileOutcome) -> None:
    """Move the findings that a comment in the work allows out of those that count."""
    allowed = allowances_in(pieces) if outcome.findings else set()
    kept = []
    for finding in outcome.findings:
        if finding.rule_id != SYNTAX_RULE and (finding.line, finding.rule_id) in allowed:
            outcome.allowed_findings.append(finding)
        else:
            kept.append(finding)
    outcome.findings = kept

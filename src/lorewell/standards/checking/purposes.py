"""What work is checked for: a review of code, or an action that is yet to be taken. That settles which rules run."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lorewell.standards.checking import plans
from lorewell.standards.reading.changes import FileChange
from lorewell.standards.reading.pieces import Piece, pieces_of
from lorewell.standards.rules.records import TEXT, Finding, Standard
from lorewell.text.languages import CODE_TYPES


class ForReview:
    """The work is code. Words beside it are passed over."""

    judges_words = False

    def pieces_of(self, change: FileChange) -> list[Piece]:
        """Cut the new text of a change into the pieces that are checked."""
        return pieces_of(change)

    def covers(self, rule: Standard, piece: Piece) -> bool:
        """Say whether a rule is for a piece's language."""
        return any(rule.covers(code.language or TEXT) for code in piece.readings)

    def concerns(self, rule: Standard) -> bool:
        """Say whether a rule is for this kind of work. In a review, all are."""
        return True

    def runs_patterns(self, rule: Standard, path: str) -> bool:
        """Say whether a rule's regular expressions are meant for this work."""
        return bool(path) and (bool(rule.paths) or rule.is_decision)

    def file_name(self, piece: Piece, path: str) -> str:
        """Name the file whose text a piece is, or return "" if it is none."""
        return path or piece.usual_name

    def plan_findings(self, rules: Sequence[Standard], piece: Piece) -> list[Finding]:
        """Run the rules' checks on plans. A review has no plan."""
        return []

    def introduction(self, change: FileChange) -> str:
        """Tell the model what the work is."""
        return f"The change is: {change.kind} {change.path or 'some code'}. The code:"


@dataclass(frozen=True, kw_only=True)
class ForAction:
    """The work is the code or the plan of an action. It answers the same questions as `ForReview`."""

    action_type: str
    language: str | None
    """The one that the caller names, as a hint."""

    judges_words = True

    def pieces_of(self, change: FileChange) -> list[Piece]:
        return pieces_of(change, hint=self.language, may_be_plan=True)

    def covers(self, rule: Standard, piece: Piece) -> bool:
        """Say whether a rule is for a piece's language. A plan may lead to code in any."""
        if not piece.may_be_plan:
            return ForReview().covers(rule, piece)
        return self.language not in CODE_TYPES or rule.covers(self.language)

    def concerns(self, rule: Standard) -> bool:
        return not rule.action_types or self.action_type in rule.action_types

    def runs_patterns(self, rule: Standard, path: str) -> bool:
        if rule.action_types:
            return self.action_type in rule.action_types
        return rule.is_decision or bool(path and rule.paths)

    def file_name(self, piece: Piece, path: str) -> str:
        """Name the file whose text a piece is. A plan for a file is not its text."""
        if piece.may_be_plan:
            return piece.usual_name
        return path or piece.usual_name

    def plan_findings(self, rules: Sequence[Standard], piece: Piece) -> list[Finding]:
        if piece.kind == "file":
            return []
        if piece.may_be_words:
            return plans.findings(rules, [replace(piece.readings[0], language=None)])
        return plans.findings(rules, piece.readings)

    def introduction(self, change: FileChange) -> str:
        return f"The action is {self.action_type}. Its code or description:"


Purpose = ForReview | ForAction

"""A rule of the team's standards, and a finding that some work breaks one."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from lorewell.core.types import Domain

Severity: TypeAlias = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")
"""The gravest first."""

ACTION_TYPES = ("create_endpoint", "add_dependency", "database_migration", "auth_change", "file_upload", "external_api")
TEXT = "text"
"""In place of a language, marks a check that is a regular expression."""
PLAN = "plan"
"""In place of a language, marks an example that is a plan in words, or a check on such plans."""


@dataclass(frozen=True, kw_only=True)
class Snippet:
    """One of a rule's examples or machine checks. Its language is empty if none was named."""

    language: str
    text: str
    always: bool = False
    """Whether a check runs on tests and examples even though its rule does not hold there."""


@dataclass(frozen=True, kw_only=True)
class Standard:
    """One rule, as read from a document or from a decision that has a check."""

    id: str
    title: str
    source: str
    """The item that it is written in."""
    text: str
    line: int = 1
    domain: Domain = "coding"
    languages: tuple[str, ...] = ()
    """Empty means all."""
    action_types: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    """Patterns as in .gitignore. Empty means all."""
    holds_in_tests: bool = True
    """Whether tests and examples are held to it."""
    severity: Severity = "warning"
    cwe: tuple[int, ...] = ()
    """The numbers of the weaknesses that it guards against, in the Common Weakness Enumeration."""
    rationale: str = ""
    message: str = ""
    suggestion: str = ""
    good: tuple[Snippet, ...] = ()
    bad: tuple[Snippet, ...] = ()
    checks: tuple[Snippet, ...] = ()
    plan_checks: tuple[Snippet, ...] = ()
    problems: tuple[str, ...] = ()
    """Fields that could not be read, and so have their defaults."""

    @property
    def gist(self) -> str:
        """The rule in a few lines, without its examples and checks."""
        lines = [f"{self.id}: {self.title}", self.rationale, self.suggestion]
        return "\n".join(filter(None, lines))

    @property
    def is_decision(self) -> bool:
        """Whether it comes from a decision, whose id it then shares."""
        return self.id == self.source

    def covers(self, language: str | None) -> bool:
        """Say whether the rule applies to a language. Every rule applies if the language is not known."""
        if not language or not self.languages:
            return True
        return language_family(language) in map(language_family, self.languages)


@dataclass(frozen=True, kw_only=True)
class Finding:
    """A place where some work breaks a rule."""

    rule_id: str
    rule_title: str
    message: str
    severity: Severity
    suggestion: str
    line: int | None
    found_by: Literal["check", "model", "linter"]
    cwe: tuple[int, ...] = ()
    path: str = ""
    """That of the file, if the work names one."""

    @classmethod
    def of(cls, rule: Standard, line: int | None, message: str = "") -> "Finding":
        """Make a machine check's finding, in the rule's own words unless a message is given."""
        return cls(
            rule_id=rule.id,
            rule_title=rule.title,
            message=message or rule.message or rule.title,
            severity=rule.severity,
            suggestion=rule.suggestion,
            line=line,
            found_by="check",
            cwe=rule.cwe,
        )


def language_family(language: str | None) -> str | None:
    """Return the language whose rules serve this one: TypeScript for its relatives, and otherwise itself."""
    return "typescript" if language in ("javascript", "tsx") else language

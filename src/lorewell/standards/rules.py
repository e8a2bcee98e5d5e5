"""Reading standards from Markdown. docs/review.md gives the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, TypeAlias, cast, get_args

from lorewell.core.errors import quote, suggest
from lorewell.core.types import Domain
from lorewell.text import markdown
from lorewell.text.languages import language_named

Severity: TypeAlias = Literal["error", "warning", "info"]

ACTION_TYPES = ("create_endpoint", "add_dependency", "database_migration", "auth_change", "file_upload", "external_api")
TEXT = "text"
"""In place of a language, marks a check that is a regular expression."""

_NUMBERED = re.compile(r"\[?([A-Z][A-Z0-9]*(?:-[A-Z]+)*-\d+)(?:\]:?|\s*[:–—]|\.? -|\. |(?<=-0\d\d)|(?<=-0\d))\s*(.*)")
_FENCE = re.compile(r"^ {0,3}(`{3,}|~{3,})([^\n`]*)\n(.*?)^ {0,3}\1[`~]*[ \t]*$", re.DOTALL | re.MULTILINE)
_FIELD = re.compile(
    r"^[ \t]*(?:[-*+] +)?[*_]*(domain|languages?|actions?(?:[ _]types?)?|severity|paths?|message|suggestion|rationale)"
    r"[*_]*:[*_]* *(.*(?:\n[ \t]+(?![-*+] )\S.*)*)\n?",
    re.IGNORECASE | re.MULTILINE,
)
_LABEL = re.compile(
    r"(?:^|\n)[#*_ ]*(?:(?P<bad>❌|bad|wrong|incorrect|avoid|don'?t)"
    r"|✅|good|right|correct|prefer|do)(?![\w'])[^\n]{0,20}\s*\Z",
    re.IGNORECASE,
)
_SEVERITIES = {"critical": "error", "high": "error", "must": "error", "medium": "warning", "should": "warning"}
_SEVERITIES |= {"low": "info", "may": "info"}
_DOMAIN_HINTS: dict[Domain, str] = {
    "security": r"\bsec(\b|ur)",
    "architecture": r"\barch(\b|it)",
    "workflow": r"flow\b",
}


@dataclass(frozen=True)
class Snippet:
    language: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Standard:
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
    severity: Severity = "warning"
    rationale: str = ""
    message: str = ""
    suggestion: str = ""
    good: tuple[Snippet, ...] = ()
    bad: tuple[Snippet, ...] = ()
    checks: tuple[Snippet, ...] = ()
    problems: tuple[str, ...] = ()
    """Fields that could not be read, and so have their defaults."""

    @property
    def gist(self) -> str:
        return "\n".join(filter(None, (f"{self.id}: {self.title}", self.rationale, self.suggestion)))

    @property
    def is_decision(self) -> bool:
        return self.id == self.source

    def covers(self, language: str | None) -> bool:
        return not (self.languages and language) or family(language) in map(family, self.languages)


@dataclass(frozen=True)
class Finding:
    rule_id: str
    rule_title: str
    message: str
    severity: Severity
    suggestion: str
    line: int | None
    found_by: Literal["check", "model"]

    @classmethod
    def of(cls, rule: Standard, line: int | None, message: str = "") -> "Finding":
        return cls(
            rule.id, rule.title, message or rule.message or rule.title, rule.severity, rule.suggestion, line, "check"
        )


def family(language: str | None) -> str | None:
    """Rules for TypeScript serve its relatives too."""
    return "typescript" if language in ("javascript", "tsx") else language


@lru_cache(maxsize=512)
def parse(text: str, source: str, name: str, *, single: bool = False) -> tuple[Standard, ...]:
    """The rules of a document. Without numbered headings each section is one, with an id made from `name`.

    If `single`, the whole text is one rule, whose id is `name`.
    """
    front, body = markdown.split_front_matter(text)
    lines, headings = text.split("\n"), markdown.headings(text)
    shared = _fields(Standard(id="", title="", source=source, text="", domain=_domain(name) or "coding"), front or "")
    if single or not headings:
        title = re.sub(rf"(?i)^{re.escape(name)}\W*", "", headings[0].text) if headings else name
        under = "\n".join(lines[headings[0].end :]) if headings else body
        whole = replace(shared, id=name if single else _slug(name), title=title or name, text=text)
        return (filled(whole, under),) if body.strip() else ()

    numbered = [heading for heading in headings if _NUMBERED.fullmatch(heading.text)]
    starts = numbered or [heading for heading in headings if not _is_part_of_rule(heading.text)]
    rules: dict[str, Standard] = {}
    for heading in starts:
        ends = (
            other.line
            for other in headings
            if other.line > heading.line
            and (other in starts or (other.level <= heading.level and not _is_part_of_rule(other.text)))
        )
        end, match = next(ends, len(lines)), _NUMBERED.fullmatch(heading.text)
        id, title = (
            (match[1], match[2] or match[1]) if match else (f"{_slug(name)}/{_slug(heading.text)}", heading.text)
        )
        if (under := "\n".join(lines[heading.end : end])).strip() or match:
            above = [other.text for other in headings if other.line < heading.line and other.level < heading.level]
            hinted = (
                None if "domain" in (front or "") else _domain(id if match else title) or _domain(" ".join(above[-1:]))
            )
            rule = replace(shared, id=id, title=title, line=heading.line + 1, domain=hinted or shared.domain)
            rule = filled(replace(rule, text="\n".join(lines[heading.line : end]).strip()), under)
            if id in rules:
                rule = replace(rule, id=f"{id}-{heading.line + 1}", problems=(f"{id} is used twice.",) * bool(match))
            rules[rule.id] = rule
    return tuple(rules.values())


def snippets(text: str) -> Iterator[tuple[str, list[str], str]]:
    """Each fenced block, with the prose before it and the words after its fence. Any closing prose comes last."""
    at = 0
    for fence in _FENCE.finditer(text):
        yield text[at : fence.start()], fence[2].lower().split(), fence[3]
        at = fence.end()
    yield text[at:], [], ""


def filled(rule: Standard, body: str) -> Standard:
    blocks: dict[str, list[Snippet]] = {"good": [], "bad": [], "check": []}
    prose, role = [], ""
    for before, words, code in snippets(body):
        if code and (label := _LABEL.search(before)):
            before, role = before[: label.start()], "bad" if label["bad"] else "good"
        elif before.strip():
            role = ""
        prose.append(before)
        kind = next((word for word in words if word in blocks), role)
        named = [word for word in words if word not in blocks and not (kind == "check" and word in ("yaml", "yml"))]
        if kind and code.strip():
            blocks[kind].append(Snippet(language_named(named[0]) if named else "", code))
        elif code:
            prose.append(code)
    rule = _fields(rule, text := "\n".join(prose))
    rationale = "\n".join([rule.rationale, re.sub(r"(?m)^#+ .*$", "", _FIELD.sub("", text))])
    checks = tuple(
        replace(check, language=check.language or next(iter(rule.languages), "")) for check in blocks["check"]
    )
    rationale = re.sub(r"\n\s*\n", "\n\n", rationale).strip()
    return replace(rule, rationale=rationale, good=tuple(blocks["good"]), bad=tuple(blocks["bad"]), checks=checks)


def _fields(rule: Standard, text: str) -> Standard:
    for name, written in _FIELD.findall(text):
        name, value = name.lower(), " ".join(written.split())
        words = [word.strip("`'\"[]") for word in re.split(r"[,\s]+", value) if word.strip("`'\"[]")]
        words = [] if value.lower() in ("all", "any") else words
        if name in ("severity", "domain"):
            choices = get_args(Severity if name == "severity" else Domain)
            word = next(iter(words), "").strip("*_.").lower()
            if (word := _SEVERITIES.get(word, word)) not in choices:
                rule = replace(
                    rule, problems=(*rule.problems, f"{quote(value)} is not a {name}. {suggest(word, choices)}")
                )
            else:
                rule = (
                    replace(rule, severity=cast(Severity, word))
                    if name == "severity"
                    else replace(rule, domain=cast(Domain, word))
                )
        elif name.startswith("language"):
            rule = replace(rule, languages=tuple(map(language_named, words)))
        elif name.startswith("action"):
            rule = replace(rule, action_types=tuple(word.lower() for word in words))
        elif name.startswith("path"):
            bad = [
                f"{quote(word)} is not a pattern as in .gitignore. Correct it."
                for word in words
                if not _is_pattern(word)
            ]
            rule = replace(rule, paths=tuple(filter(_is_pattern, words)), problems=(*rule.problems, *bad))
        else:
            rule = replace(rule, **{name: value})  # type: ignore[arg-type]
    return rule


def _is_pattern(word: str) -> bool:
    from pathspec import GitIgnoreSpec

    try:
        GitIgnoreSpec.from_lines([word])
    except (ValueError, re.error):
        return False
    return True


def _is_part_of_rule(heading: str) -> bool:
    return bool(re.fullmatch(r"(?i)\W*(good|bad|do|don'?t|examples?|rationale|why|check)( examples?)?\W*", heading))


def _domain(text: str) -> Domain | None:
    return next((domain for domain, hint in _DOMAIN_HINTS.items() if re.search(hint, text, re.IGNORECASE)), None)


def _slug(text: str) -> str:
    return re.sub(r"\W+", "-", text.casefold()).strip("-")[:60]

"""Reading standards from Markdown. docs/rules.md gives the format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from lorewell.core.types import Domain
from lorewell.standards.rules.fields import strip_fields, with_fields
from lorewell.standards.rules.records import PLAN, Snippet, Standard
from lorewell.text import front_matter, markdown
from lorewell.text.languages import GRAMMARS, language_named
from lorewell.text.markdown import Heading

# A heading such as "SEC-001: Title" or "[SEC-001] Title".
_NUMBERED_HEADING = re.compile(
    r"\[?(?P<id>[A-Z][A-Z0-9]*(?:-[A-Z]+)*-\d+)(?:\]:?|\s*[:–—]|\.? -|\. |(?<=-0\d\d)|(?<=-0\d))\s*(?P<title>.*)"
)
_HEADING_INSIDE_RULE = re.compile(r"(?i)\W*(good|bad|do|don'?t|examples?|rationale|why|check)( examples?)?\W*")
# Text that is pasted from a page may have a no-break space after the mark of a heading or a bullet.
_PASTED_MARKER = re.compile(r"(?m)^(#+|[-*+])\xa0")
_HEADING_LINE = re.compile(r"(?m)^#+ .*$")
_FENCE = re.compile(r"^ {0,3}(`{3,}|~{3,})([^\n`]*)\n(.*?)^ {0,3}\1[`~]*[ \t]*$", re.DOTALL | re.MULTILINE)
# A short last line that announces an example, such as "Bad:" or "✅ Do this".
_EXAMPLE_LABEL = re.compile(
    r"(?:^|\n)[#*_ ]*(?:(?P<bad>❌|bad|wrong|incorrect|avoid|don'?t)"
    r"|✅|good|right|correct|prefer|do)(?![\w'])[^\n]{0,20}\s*\Z",
    re.IGNORECASE,
)
_DOMAIN_HINTS: dict[Domain, str] = {
    "security": r"\bsec(\b|ur)",
    "architecture": r"\barch(\b|it)",
    "workflow": r"flow\b",
}
_ROLES = ("good", "bad", "check")
_ALWAYS = "always"
_LONGEST_SLUG = 60


@dataclass(frozen=True, kw_only=True)
class FencedBlock:
    """A block of code in Markdown, with the prose that leads up to it."""

    prose_before: str
    words: list[str]
    """What follows the opening fence, in lower case, such as `check` and `python`."""
    code: str


@lru_cache(maxsize=512)
def parse(text: str, source: str, name: str, *, single: bool = False) -> tuple[Standard, ...]:
    """Read the rules of a document, which is the item `source` and is called `name`.

    Each numbered heading starts a rule. Without those each section is one, with an id made from `name`.
    If `single`, the whole text is one rule, whose id is `name`.
    """
    text = _PASTED_MARKER.sub(r"\1 ", text)
    document = _StandardsDocument(text, source, name)
    if single:
        return document.as_one_rule(name)
    if not document.headings:
        return document.as_one_rule(_slug(name))
    return document.rules_by_section()


def fenced_blocks(text: str) -> Iterator[FencedBlock]:
    """Yield a text's fenced blocks, and last an empty one that holds any closing prose."""
    position = 0
    for fence in _FENCE.finditer(text):
        yield FencedBlock(prose_before=text[position : fence.start()], words=fence[2].lower().split(), code=fence[3])
        position = fence.end()
    yield FencedBlock(prose_before=text[position:], words=[], code="")


def with_body(rule: Standard, body: str) -> Standard:
    """Return a rule with what is written under its heading: fields, examples, checks, and the rest as rationale."""
    prose, snippets = _split_body(body)
    rule = with_fields(rule, prose)
    explanation = _HEADING_LINE.sub("", strip_fields(prose))
    rationale = re.sub(r"\n\s*\n", "\n\n", f"{rule.rationale}\n{explanation}").strip()
    default_language = rule.languages[0] if rule.languages else ""
    checks = []
    plan_checks = []
    for check in snippets["check"]:
        if check.language == PLAN:
            plan_checks.append(check)
        else:
            checks.append(replace(check, language=check.language or default_language))
    return replace(
        rule,
        rationale=rationale,
        good=tuple(snippets["good"]),
        bad=tuple(snippets["bad"]),
        checks=tuple(checks),
        plan_checks=tuple(plan_checks),
    )


class _StandardsDocument:
    """A Markdown document that is being read as rules."""

    def __init__(self, text: str, source: str, name: str) -> None:
        front = front_matter.split_yaml(text)
        self._front_matter = front.text
        self._body = front.body
        self._text = text
        self._name = name
        self._lines = text.split("\n")
        blank = Standard(id="", title="", source=source, text="", domain=_hinted_domain(name) or "coding")
        self._defaults = with_fields(blank, self._front_matter)
        """The fields that every rule in the document starts with."""

    @cached_property
    def headings(self) -> Sequence[Heading]:
        return markdown.headings(self._text)

    def as_one_rule(self, id: str) -> tuple[Standard, ...]:
        """Read the whole document as one rule, titled by its first heading. An empty document has no rule."""
        if not self._body.strip():
            return ()
        title = self._name
        body = self._body
        # A heading on the first line, as each starter rule has, spares parsing the rest.
        headings = markdown.headings(self._lines[0]) or self.headings
        if headings:
            heading = headings[0]
            without_name = re.sub(rf"(?i)^{re.escape(self._name)}\W*", "", heading.text)
            title = without_name or self._name
            body = "\n".join(self._lines[heading.end :])
        return (with_body(replace(self._defaults, id=id, title=title, text=self._text), body),)

    def rules_by_section(self) -> tuple[Standard, ...]:
        """Read a rule from each section. One whose id is taken gets the number of its line added to that id."""
        numbered = [heading for heading in self.headings if _NUMBERED_HEADING.fullmatch(heading.text)]
        starts = numbered or [heading for heading in self.headings if not _is_inside_rule(heading)]
        rules: dict[str, Standard] = {}
        for heading in starts:
            rule = self._rule_under(heading, self._section_end(heading, starts))
            if rule is None:
                continue
            if rule.id in rules:
                problems = rule.problems
                if numbered:
                    problems = (f"{rule.id} is used twice.", *problems)
                rule = replace(rule, id=f"{rule.id}-{rule.line}", problems=problems)
            rules[rule.id] = rule
        return tuple(rules.values())

    def _section_end(self, heading: Heading, starts: Sequence[Heading]) -> int:
        """Return the line, from 0, at which a rule stops: at the next rule, or at another topic as high as its own."""
        for later in self.headings:
            if later.line <= heading.line:
                continue
            if later in starts or (later.level <= heading.level and not _is_inside_rule(later)):
                return later.line
        return len(self._lines)

    def _rule_under(self, heading: Heading, end: int) -> Standard | None:
        """Read the rule from a heading up to the line `end`. An unnumbered heading with nothing under it is none."""
        body = "\n".join(self._lines[heading.end : end])
        numbered = _NUMBERED_HEADING.fullmatch(heading.text)
        if numbered:
            id = numbered["id"]
            title = numbered["title"] or id
            domain = self._domain_of(heading, label=id)
        elif body.strip():
            id = f"{_slug(self._name)}/{_slug(heading.text)}"
            title = heading.text
            domain = self._domain_of(heading, label=title)
        else:
            return None
        text = "\n".join(self._lines[heading.line : end]).strip()
        rule = replace(self._defaults, id=id, title=title, line=heading.line + 1, domain=domain, text=text)
        return with_body(rule, body)

    def _domain_of(self, heading: Heading, label: str) -> Domain:
        """Guess a rule's domain from its id or title, or else from the heading above. Front matter beats a guess."""
        if "domain" in self._front_matter:
            return self._defaults.domain
        parent_text = ""
        for other in self.headings:
            if other.line < heading.line and other.level < heading.level:
                parent_text = other.text
        return _hinted_domain(label) or _hinted_domain(parent_text) or self._defaults.domain


def _split_body(body: str) -> tuple[str, dict[str, list[Snippet]]]:
    """Split a rule's body into its prose, and its snippets by role: `good`, `bad` or `check`.

    A block's role is a word after its fence, or else comes from a label above it, which holds until there is more
    prose. A block without a role is part of the prose.
    """
    snippets: dict[str, list[Snippet]] = {role: [] for role in _ROLES}
    prose = []
    labelled_role = ""
    for block in fenced_blocks(body):
        text = block.prose_before
        label = _EXAMPLE_LABEL.search(text) if block.code else None
        if label:
            text = text[: label.start()]
            labelled_role = "bad" if label["bad"] else "good"
        elif text.strip():
            labelled_role = ""
        prose.append(text)

        role = _role_in_fence(block) or labelled_role
        if role and block.code.strip():
            for language in _languages_in_fence(block, role):
                snippets[role].append(Snippet(language=language, text=block.code, always=_ALWAYS in block.words))
        elif block.code:
            prose.append(block.code)
    return "\n".join(prose), snippets


def _role_in_fence(block: FencedBlock) -> str:
    for word in block.words:
        if word in _ROLES:
            return word
    return ""


def _languages_in_fence(block: FencedBlock, role: str) -> list[str]:
    """List the language named after a fence, or else an empty one. A check may name more that can be parsed.

    For a check, YAML is only what it is written in.
    """
    named = []
    for word in block.words:
        is_check_syntax = role == "check" and word in ("yaml", "yml", _ALWAYS)
        if word not in _ROLES and not is_check_syntax:
            named.append(language_named(word))
    if not named:
        return [""]
    further = [language for language in named[1:] if role == "check" and language in GRAMMARS]
    return [named[0], *further]


def _is_inside_rule(heading: Heading) -> bool:
    """Say whether a heading, such as "Examples" or "Why", divides a rule instead of starting one."""
    return _HEADING_INSIDE_RULE.fullmatch(heading.text) is not None


def _hinted_domain(text: str) -> Domain | None:
    """Return the domain that a name suggests, as `SEC-001` suggests security."""
    for domain, hint in _DOMAIN_HINTS.items():
        if re.search(hint, text, re.IGNORECASE):
            return domain
    return None


def _slug(text: str) -> str:
    return re.sub(r"\W+", "-", text.casefold()).strip("-")[:_LONGEST_SLUG]
